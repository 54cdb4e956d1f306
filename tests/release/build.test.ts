import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/sandbox.ts";

/** Beyond this length Deno's bytecode cache goes by a file's path and length, not its content. */
const LONGEST_HASHED = 16_383;

test("no long file keeps its name from one build to the next, so an upgrade runs no old bytecode", () => {
  const dist = join(ROOT, "dist");
  const buildHash = /entry-main-(\w+)/.exec(readFileSync(join(dist, "max.cjs"), "utf8"))![1]!;
  const long = readdirSync(dist)
    .filter((name) => name.endsWith(".cjs") && readFileSync(join(dist, name)).length > LONGEST_HASHED);
  assert.ok(long.length > 0);
  assert.deepEqual(long.filter((name) => !name.includes(buildHash)), []);
});
