import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, sandbox } from "../support/sandbox.ts";

test("the demo gives its tours, keeps what is sent until a reset, and touches no keychain or real data", async (t) => {
  const box = await sandbox(t);
  box.write("config/config.json", '{"defaults": {"readOnly": true}}');
  const before = new Map(box.files().map((path) => [path, readFileSync(path)]));
  const notes = async () =>
    (await box.json(["demo", "messages", "list", "0", "--no-serve"])).items
      .filter(({ text }: { text: string }) => text === "Привет из терминала").length;

  const tour = await box.run(["demo"]);
  assert.deepEqual([tour.status, tour.stderr], [0, ""]);
  assert.match(tour.stdout, /Мама[^]*пироги[^]*договоримся[^]*Sent to Saved messages/);
  const picture = readFileSync(join(ROOT, "docs/demo.svg"), "utf8");
  for (const { command } of (await box.json(["demo"])).items) {
    assert.ok(tour.stdout.includes(command) && picture.includes(command), command);
  }
  assert.match((await box.run(["demo", "bot"])).stdout, /pressed a button[^]*Sent to Пекарня/);
  assert.equal(await notes(), 1);
  await box.json(["demo", "reset"]);
  assert.equal(await notes(), 0);

  assert.deepEqual([box.keychain.calls(), box.max.requests, box.max.httpRequests], [[], [], []]);
  for (const [path, bytes] of before) assert.deepEqual(readFileSync(path), bytes);
  const demoFolder = box.profile("demo").dataFolder;
  assert.deepEqual(box.files().filter((path) => !before.has(path) && !path.startsWith(demoFolder)), []);
});
