/** A few of the runs of `npm run faults`, at the steps where most can go wrong. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { dial } from "../../core/serve/address.ts";
import { listenAt } from "../../core/serve/listen.ts";
import { writeAll } from "../../core/serve/raw-bytes.ts";
import { Database, readStored } from "../../core/store/sqlite.ts";
import { sandbox } from "../support/sandbox.ts";
import { SCENARIOS } from "./scenarios.ts";
import { type Fault, runTrial } from "./trial.ts";

const ANSWER = ["INTO journal", "MAX: receive"];
const CASES: [scenario: string, what: string, fault: Fault][] = [
  ["upload", "killed before MAX's answer", { kind: "kill", trail: [...ANSWER, "MAX: receive", "MAX: receive"] }],
  ["forward", "with an archive damaged after the answer", {
    kind: "damaged",
    lasting: true,
    trail: [...ANSWER, "account-"],
  }],
  ["send-server", "with an archive busy after the answer", { kind: "busy", trail: [...ANSWER, "BEGIN"] }],
  ["fetch", "with a disk that fills up", { kind: "full", lasting: true, trail: ["INTO coverage", "INTO coverage"] }],
  ["token-rotation", "with no room for the archive", { kind: "full", lasting: true, trail: ["archives"] }],
  ["token-revocation", "with no room for the token", { kind: "full", trail: [...ANSWER, "credentials"] }],
  ["approval-use", "with the socket dropped", { kind: "drop", trail: ANSWER }],
  ["bot-poll", "killed before the events are stored", { kind: "kill", trail: ["INTO messages", "COMMIT"] }],
];
const skip = (process.env.MAX_TEST_RUNTIME === "deno" || process.platform === "win32") && "needs --require and signals";

describe("P6 a fault sends nothing twice and loses nothing", { skip, concurrency: 2 }, () => {
  for (const [scenario, what, fault] of CASES) {
    it(`${scenario} ${what}`, async () => {
      const struck = (await runTrial(SCENARIOS[scenario]!, fault)).at(-1)!;
      assert.ok(struck.name.includes(fault.trail!.at(-1)!) && struck.kinds.includes(fault.kind), struck.name);
    });
  }
});

it("damage in a page, in the schema or inside a value is named as damage", async (t) => {
  const box = await sandbox(t);
  const whole = new Database(box.write("whole.db", ""));
  whole.exec("CREATE TABLE notes (text); INSERT INTO notes VALUES ('{')");
  const damaged = { code: "configuration_error", message: /^The database .* is damaged\.$/ };
  whole.verify();
  assert.throws(() => whole.get("SELECT json(text) FROM notes"), damaged);
  assert.throws(() => readStored("{"), damaged);
  whole.close();
  for (const [from, to] of [[4090, 4096], [4097, 4110]]) {
    const torn = new Database(box.write(`${from}.db`, readFileSync(whole.path).fill("(", from, to)));
    assert.throws(() => torn.verify(), damaged);
    torn.close();
  }
});

it("a file's channel that the other end closes fails, and does not hang", { skip, timeout: 30_000 }, async (t) => {
  const path = `${(await sandbox(t)).home}/channel`;
  const server = await listenAt(path, (socket) => socket.destroy());
  t.after(() => server.close());
  const socket = await dial(path);
  const closed = once(socket, "close");
  async function* bytes() {
    await closed;
    yield Buffer.alloc(200_000);
  }
  await assert.rejects(writeAll(bytes(), socket), { code: "network_error" });
});
