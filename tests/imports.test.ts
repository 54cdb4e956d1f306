import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support/sandbox.ts";

/** A folder imports only from itself and from those after it. */
const LAYERS = ["cli/", "mcp/", "bot/", "core/serve/", "core/actions/", "core/"];

const imports = ["cli", "mcp", "bot", "core", "demo"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts")).flatMap(
    (name) => {
      const from = posix.join(folder, name.replaceAll("\\", "/"));
      // The type of a call's context is shared by everything in core that serves a call.
      const source = readFileSync(join(ROOT, from), "utf8").replace(/import type [^;]*actions\/action\.ts";/, "");
      return [...source.matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => ({
        from,
        to: posix.join(from, "..", path!),
      }));
    },
  )
);

test("imports point one way", () => {
  const layer = (path: string) => LAYERS.findIndex((prefix) => path.startsWith(prefix));
  const allowed = ({ from, to }: typeof imports[0]) =>
    from.startsWith("demo/") || (to.startsWith("demo/") ? from.startsWith("cli/") : layer(to) >= layer(from));
  assert.ok(imports.length > 100);
  assert.deepEqual(imports.filter((one) => !allowed(one)), []);
});

test("the stand-ins share nothing with the client that could hide a mistake", () => {
  const shared = imports.filter(({ from, to }) => from.startsWith("demo/") && !to.startsWith("demo/")).map(({ to }) =>
    to
  );
  assert.deepEqual([...new Set(shared)].sort(), [
    "core/errors.ts",
    "core/profile/private-files.ts",
    "core/protocol/lz4.ts",
  ]);
});
