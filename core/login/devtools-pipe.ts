import type { Readable, Writable } from "node:stream";

/** Resolves to undefined when the browser refuses the call, which is normal while a page navigates, or is gone. */
export type DevToolsCall = <Result>(method: string, params?: object, sessionId?: string) => Promise<Result | undefined>;

/** The DevTools protocol over a browser's descriptors 3 and 4: JSON messages, each ended by a NUL. */
export function openDevToolsPipe(commands: Writable, replies: Readable): DevToolsCall {
  const waiting = new Map<number, (result?: never) => void>();
  let lastId = 0;
  let unfinished = "";

  function deliver(message: string): void {
    try {
      const { id, result } = JSON.parse(message);
      waiting.get(id)?.(result);
      waiting.delete(id);
    } catch {
      // Not a browser's reply. A parser's error would quote it, so the call is left to its deadline.
    }
  }

  replies.setEncoding("utf8").on("data", (text: string) => {
    const messages = (unfinished + text).split("\0");
    unfinished = messages.pop() ?? "";
    messages.forEach(deliver);
  });
  // A broken pipe means that the browser ended, which its exit reports.
  commands.on("error", () => {});
  replies.on("error", () => {}).on("close", () => waiting.forEach((resolve) => resolve()));

  return (method, params = {}, sessionId) =>
    new Promise((resolve) => {
      if (replies.destroyed) return resolve(undefined);
      waiting.set(++lastId, resolve);
      commands.write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`);
    });
}
