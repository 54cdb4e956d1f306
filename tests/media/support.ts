import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { InputFile } from "../../core/files.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "max-media-")));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

export function newFolder(): string {
  return mkdtempSync(join(root, "case-"));
}

export async function* chunks(...parts: (string | Uint8Array)[]): AsyncGenerator<Uint8Array> {
  for (const part of parts) yield Buffer.from(part);
}

export function memoryFile(name: string, ...parts: (string | Uint8Array)[]): InputFile {
  return { name, size: parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0), stream: () => chunks(...parts) };
}

/** Runs `use` with the origin of an HTTP server on loopback. */
export async function withHost(handler: RequestListener, use: (origin: string) => Promise<void>): Promise<void> {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
