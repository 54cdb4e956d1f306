import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { DEMO, file } from "../../demo/account/mod.ts";
import { MaxError, openAccount, type OpenOptions } from "../../mod.ts";
import { botRig } from "../bot/rig.ts";
import { finished, MAX_COMMAND, ROOT, type Sandbox, sandbox } from "../support/sandbox.ts";
import { libraryExamples } from "./examples.ts";

/** Runs a program that has the build installed, under the runtime that is being tested. */
async function runExample(box: Sandbox, part: string, onWatching?: () => void): Promise<string> {
  box.write("package.json", JSON.stringify({ dependencies: { "max-cli": "*" } }));
  mkdirSync(join(box.home, "node_modules"));
  symlinkSync(ROOT, join(box.home, "node_modules", "max-cli"), "junction");
  const program = box.write("example.mjs", examples.find((source) => source.includes(part))!);
  const [runtime, ...flags] = MAX_COMMAND.slice(0, -1).filter((word) => word !== "--no-config");
  const child = spawn(runtime!, [...flags, program], { env: box.env, cwd: box.home });
  child.stderr.on("data", (text) => String(text).includes("Watching") && onWatching?.());
  const { status, stdout, stderr } = await finished(child);
  assert.equal(status, 0, stderr);
  return stdout;
}

const examples = libraryExamples();

describe("the library's documented examples", () => {
  it("read and send", async (t) => {
    const box = await sandbox(t);
    const stdout = await runExample(box, '"inbox"');
    assert.equal(stdout.trim().split("\n").length, 5);
    assert.equal((await box.call("messages.list", { chat: "0" })).items.at(-1).text, "Unread: 5");
  });

  it("catch an ambiguous name", async (t) => {
    const box = await sandbox(t);
    const stdout = await runExample(box, "MaxError");
    assert.match(stdout, new RegExp(`^validation_error [^]*${DEMO.chats.design}`));
    assert.deepEqual(box.max.writes, []);
  });

  it("react to an event, and end", async (t) => {
    const box = await sandbox(t);
    await runExample(box, '"watch"', () => box.max.receive(DEMO.chats.mother, "Привет"));
    assert.equal(box.max.writes.length, 1);
  });

  it("send as a bot", async (t) => {
    const rig = await botRig(t);
    assert.match(await runExample(rig.box, "openBot"), /is_bot: true/);
    assert.equal(rig.max.state.messages.at(-1)!.body.text, "Заказ готов");
  });

  it("are all run here", () => assert.equal(examples.length, 4));
});

async function opened(
  box: Sandbox,
  use: (max: Awaited<ReturnType<typeof openAccount>>) => Promise<void>,
  options?: OpenOptions,
) {
  const max = await openAccount({ env: box.env, ...options });
  await use(max).finally(() => max.close());
}

const failsWith = (code: string) => (error: unknown) => error instanceof MaxError && error.code === code;

describe("the library", () => {
  it("passes the guard and the file rule, and only plans when asked to", async (t) => {
    const box = await sandbox(t);
    await opened(box, async (max) => {
      const key = box.write(".ssh/key", "secret");
      await assert.rejects(max.call("messages.send", { chat: "0", file: [key] }), failsWith("permission_error"));
      assert.equal((await max.plan("messages.send", { chat: "0", text: "план" })).steps.length, 1);
      box.configure({ readOnly: true });
      await assert.rejects(max.call("messages.send", { chat: "0", text: "нет" }), failsWith("permission_error"));
    });
    assert.deepEqual(box.max.writes, []);
  });

  it("masks codes for an agent, whether the program or its environment says that it is one", async (t) => {
    const box = await sandbox(t);
    box.max.receive(DEMO.chats.bank, "Код подтверждения: 482913");
    for (const options of [{ agent: true }, { agent: false, env: { ...box.env, AI_AGENT: "1" } }]) {
      await opened(box, async (max) => {
        const { items } = await max.call("messages.list", { chat: DEMO.chats.bank, limit: 1 });
        assert.equal(items[0]!.text, "Код подтверждения: ••••••");
      }, options);
    }
  });

  it("saves a download where it is told to", async (t) => {
    const box = await sandbox(t);
    const { id } = box.max.receive(DEMO.chats.ivan, { attaches: [file(box.max.world, "a.txt", "содержимое")] });
    await opened(box, async (max) => {
      await max.call("messages.download", { chat: DEMO.chats.ivan, message: id }, { output: box.home });
    });
    assert.equal(readFileSync(join(box.home, "a.txt"), "utf8"), "содержимое");
  });

  it("throws a stream's failure and its cancellation in the loop", async (t) => {
    await opened(await sandbox(t), async (max) => {
      const first = (events: AsyncIterable<unknown>) => events[Symbol.asyncIterator]().next();
      await assert.rejects(first(max.stream("watch", { chat: "нет такого" })), failsWith("not_found"));
      const stop = new AbortController();
      const cancelled = max.stream("watch", {}, { signal: stop.signal, onNotice: () => stop.abort() });
      await assert.rejects(first(cancelled), failsWith("cancelled"));
    });
  });
});
