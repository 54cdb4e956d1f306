/** A large file up and down: speed beside curl repeating the same request, and peak memory. Linux only. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { generatedBytes } from "../../demo/account/mod.ts";
import { finished, openSandbox, type Sandbox } from "../support/sandbox.ts";

export interface TransferFigures {
  direction: "upload" | "download";
  through: "alone" | "server";
  /** MiB a second, the whole process. */
  ours: number;
  curl: number;
  /** Peak resident memory, in MB. */
  commandMemory: number;
  serverMemory?: number;
}

function peakMemory(pid: number | undefined): number {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) * 1024 / 1e6;
  } catch {
    return 0;
  }
}

export async function timed(child: Parameters<typeof finished>[0]) {
  const started = performance.now();
  let memory = 0;
  const watching = setInterval(() => memory = Math.max(memory, peakMemory(child.pid)), 20);
  child.stdin.end();
  const { status, stdout, stderr } = await finished(child);
  clearInterval(watching);
  assert.equal(status, 0, stderr);
  return { seconds: (performance.now() - started) / 1000, memory, stdout };
}

function curlAsLastRequest({ max }: Sandbox, ...words: string[]) {
  const { url, method, headers } = max.httpRequests.at(-1)!;
  const sameHeaders = Object.entries(headers).flatMap(([name, value]) => ["-H", `${name}: ${value}`]);
  return timed(spawn("curl", ["-sSf", "--noproxy", "*", "-X", method!, ...sameHeaders, ...words, max.origin + url]));
}

async function measure(through: TransferFigures["through"], bytes: number): Promise<TransferFigures[]> {
  const box = await openSandbox({ token: through === "server" ? "stored" : "env" });
  try {
    const path = join(box.home, "large.bin");
    await writeFile(path, generatedBytes(bytes));
    await box.json(["chats", "list"]);
    const server: number | undefined = through === "server" ? (await box.json(["server", "status"])).pid : undefined;
    const figures = (ours: { seconds: number; memory: number }, curl: { seconds: number }) => ({
      through,
      ours: bytes / 2 ** 20 / ours.seconds,
      curl: bytes / 2 ** 20 / curl.seconds,
      commandMemory: ours.memory,
      serverMemory: server && peakMemory(server),
    });
    const removeWhole = () => {
      assert.equal(statSync(path).size, bytes);
      rmSync(path);
    };

    const sent = await timed(box.spawn(["messages", "send", "0", "--file", path, "--json"]));
    const upload = figures(sent, await curlAsLastRequest(box, "-H", "Expect:", "-T", path));
    assert.equal(box.max.uploads.filter(({ size }) => size === bytes).length, 2);
    removeWhole();

    const { id } = JSON.parse(sent.stdout).message;
    const saved = await timed(box.spawn(["messages", "download", "0", id, "--output", path]));
    removeWhole();
    const download = figures(saved, await curlAsLastRequest(box, "-o", path));
    removeWhole();
    return [{ direction: "upload", ...upload }, { direction: "download", ...download }];
  } finally {
    await box.close();
  }
}

export async function benchTransfers(bytes = 2 * 2 ** 30): Promise<TransferFigures[]> {
  return [...await measure("alone", bytes), ...await measure("server", bytes)];
}
