/** A large file up and down: speed beside curl repeating the same request, and peak memory. */
import assert from "node:assert/strict";
import { rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { generatedBytes } from "../../demo/account/mod.ts";
import { MAX_COMMAND, openSandbox, type Sandbox } from "../support/sandbox.ts";
import { atLeast, atMost, flatMemory, type Options, round, serverMemory, TIME_ALLOWANCE, watched } from "./measure.ts";

const BYTES = 2 * 2 ** 30;

/** Runs the command, then has curl repeat its last request. The memory is that of the larger of command and server. */
async function besideCurl(box: Sandbox, words: string[], curlWords: string[], afterEach = () => {}) {
  async function bestOfThree(line: string[]) {
    const run = () => watched(box, line).finally(afterEach);
    const runs = [await run(), await run(), await run()] as const;
    const megabytes = Math.max(...runs.map((one) => one.megabytes));
    return { ...runs[0], ms: Math.min(...runs.map((one) => one.ms)), megabytes };
  }
  // A server's peak would still be that of the transfer before.
  await box.json(["server", "stop"]);
  await box.json(["chats", "list"]);
  const ours = await bestOfThree([...MAX_COMMAND, ...words]);
  const { url, method, headers } = box.max.httpRequests.at(-1)!;
  const sameHeaders = Object.entries(headers).flatMap(([name, value]) => ["-H", `${name}: ${value}`]);
  const curl = await bestOfThree([
    "curl",
    "-sSf",
    "--noproxy",
    "*",
    "-X",
    method!,
    ...sameHeaders,
    ...curlWords,
    box.max.origin + url,
  ]);
  const server = box.env.MAX_TOKEN ? 0 : (await serverMemory(box))("VmHWM");
  return { ...ours, curlMs: curl.ms, megabytes: Math.max(ours.megabytes, server) };
}

async function upAndDown(box: Sandbox, bytes: number) {
  const path = join(box.home, "large.bin");
  function removeWhole(): void {
    assert.equal(statSync(path).size, bytes);
    rmSync(path);
  }
  await writeFile(path, generatedBytes(bytes));
  const upload = await besideCurl(box, ["messages", "send", "0", "--file", path, "--json"], [
    "-H",
    "Expect:",
    "-T",
    path,
  ]);
  assert.equal(box.max.uploads.filter(({ size }) => size === bytes).length, 6);
  removeWhole();
  const { id } = JSON.parse(upload.stdout).message;
  const download = await besideCurl(
    box,
    ["messages", "download", "0", id, "--output", path],
    ["-o", path],
    removeWhole,
  );
  return { upload, download };
}

export async function* transfers({ latencyMs }: Options) {
  for (const [way, token] of [["alone", "env"], ["through the server", "stored"]] as const) {
    const box = await openSandbox({ token, latencyMs });
    try {
      const [tenth, whole] = [await upAndDown(box, Math.round(BYTES / 10)), await upAndDown(box, BYTES)];
      for (const direction of ["upload", "download"] as const) {
        const { ms, curlMs, megabytes } = whole[direction];
        const work = `2 GiB ${direction} ${way}`;
        const speeds = [ms, curlMs].map((time) => round(BYTES / time / 1000)).join(" and ");
        yield atLeast(`${work}, against curl`, 100 * curlMs / ms, 70 / TIME_ALLOWANCE, "%", `${speeds} MB/s`);
        yield atMost(`${work}: memory`, megabytes, 150, " MB");
        yield flatMemory(work, tenth[direction].megabytes, megabytes);
      }
    } finally {
      await box.close();
    }
  }
}
