import assert from "node:assert/strict";
import { join } from "node:path";
import { AccountWorkspace } from "../../../core/actions/workspace.ts";
import { EXIT_CODES } from "../../../core/errors.ts";
import { dial } from "../../../core/serve/address.ts";
import { Host } from "../../../core/serve/host.ts";
import { listenAt } from "../../../core/serve/listen.ts";
import { openSandbox } from "../../support/sandbox.ts";
import type { Target } from "../fuzz.ts";

const CALLS: [string, object][] = [
  ["hello", { role: "agent", actions: ["chats.list"], collect: true, remarks: true, files: true }],
  ["chats.list", { limit: 2, unread: true }],
  ["messages.list", { chat: "0", limit: 3, since: "2026-01-01" }],
  ["messages.search", { query: "завтра", limit: 1 }],
  ["messages.send", { chat: "0", text: "привет", file: [{ name: "a.txt", size: 1 }] }],
  ["sends.list", {}],
  ["file.outcome", { ticket: "a" }],
];
const line = (message: object) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;

/** Each input is all that one client says to a real server, on a profile that may not write. */
export async function open(): Promise<Target> {
  const box = await openSandbox({ settings: { readOnly: true } });
  const workspace = new AccountWorkspace(box.profile());
  await box.call("chats.list");
  const host = new Host({ workspace, state: () => ({ connected: true }) });
  const path = join(box.home, "socket");
  const first = { offline: true, actions: CALLS.map(([method]) => method) };
  const server = await listenAt(path, (socket) => host.accept(socket, first));
  const requests = CALLS.map(([method, params], id) => line({ id, method, params }));
  return {
    seeds: [
      ...requests,
      requests.join(""),
      line({ method: "cancel", params: { id: 1 } }) + line({ method: "file.channel", params: { ticket: "a" } }),
      line({ id: 1, result: {} }) + line({ id: 1, error: { data: { code: "timeout" } } }),
    ],
    words: '\n|\r\n|{|}|[|]|"|,|null|true|-|1e999|0.5|99999999999999999999|\\u0000|\\ud800|[]|{}|"__proto__":{},'
      .concat('|"params":null,|"id":null,|"toString":1,|"constructor":1,|"limit":0,|"chat":{"toString":1},').split("|"),
    mostBytes: 1 << 14,
    async attempt(input) {
      const socket = await dial(path);
      const chunks: Buffer[] = [];
      socket.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", () => {}).end(input);
      await new Promise((resolve) => socket.resume().on("close", resolve));
      const heard = Buffer.concat(chunks).toString();
      const answers = heard.split("\n").slice(0, -1).map((text) => JSON.parse(text));
      for (const { error } of answers) assert.notEqual(error?.code, EXIT_CODES.internal_error, error?.message);
      assert.ok(!heard.includes(box.max.token));
      assert.deepEqual(box.max.writes, []);
      return [...new Set(answers.map(({ id, error }) => error?.data.code ?? Number(id) % CALLS.length))].sort().join();
    },
    async close() {
      server.close();
      await workspace.close();
      await box.close();
    },
  };
}
