import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { assetPath, selfCommand, VERSION } from "../../core/runtime.ts";
import { newFolder } from "../media/support.ts";
import { MAX_COMMAND } from "../support/sandbox.ts";

function install(): { folder: string; version(): string } {
  const folder = newFolder();
  cpSync(assetPath("."), folder, { recursive: true, filter: (path) => !/dist.cache$|\.wasm$/.test(path) });
  const version = () =>
    execFileSync(process.execPath, [join(folder, "max.cjs"), "--version"], { encoding: "utf8" }).trim();
  return { folder, version };
}

describe("the launcher", () => {
  it("writes its bytecode once, for its owner alone to change, and again when it is damaged", () => {
    const { folder, version } = install();
    const umask = process.umask(0);
    assert.equal(version(), VERSION);
    process.umask(umask);
    const cache = join(folder, "cache", readdirSync(join(folder, "cache"))[0]!);
    const [damaged, kept] = readdirSync(cache).map((name) => join(cache, name)) as [string, string];
    const { ino } = statSync(kept);
    truncateSync(damaged, 40);
    assert.equal(version(), VERSION);
    assert.ok(statSync(damaged).size > 40);
    assert.equal(statSync(kept).ino, ino);
    for (const path of [join(folder, "cache"), cache, kept]) assert.equal(statSync(path).mode & 0o022, 0);
  });

  it("works where it cannot write", () => {
    const { folder, version } = install();
    writeFileSync(join(folder, "cache"), "");
    assert.equal(version(), VERSION);
  });
});

describe("starting max again", () => {
  it("runs the build under the same runtime", () => {
    const name = process.env.MAX_TEST_RUNTIME === "deno" ? "deno" : "node";
    const { command, args } = selfCommand(["--version"], { name, executable: MAX_COMMAND[0]! });
    assert.equal(execFileSync(command, args, { encoding: "utf8" }).trim(), VERSION);
  });

  it("gives a binary no script, since it holds its own", () => {
    assert.deepEqual(selfCommand(["serve"], { name: "binary", executable: "/bin/max" }), {
      command: "/bin/max",
      args: ["serve"],
    });
  });
});
