import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs, { mkdirSync, renameSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before, describe, it } from "node:test";
import { checkDestination, openInputFile } from "../../core/policy/file-rule.ts";
import { newFolder } from "./support.ts";

describe("P11 keys are not attachments", { skip: process.platform === "win32" }, () => {
  const home = newFolder();
  const realHome = process.env.HOME;
  const rule = { ownFolders: [join(home, "state-link"), join(home, "not-made-yet")] };
  const put = (path: string, content = "content") => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content);
    return join(home, path);
  };
  const secrets = [
    ".ssh/key",
    "docs/.env",
    "Library/Keychains/login",
    "AppData/Roaming/key",
    "state/archive.db",
    "STATE/key",
  ];

  before(() => {
    process.env.HOME = home;
    for (const path of [...secrets, "docs/a.pdf", "docs/Library/book.txt", "state-2/a.txt"]) put(path);
    symlinkSync(join(home, ".ssh/key"), join(home, "docs/innocent.pdf"));
    symlinkSync(join(home, ".ssh"), join(home, "docs/folder"));
    symlinkSync(join(home, "state"), join(home, "state-link"));
    execFileSync("mkfifo", [join(home, "docs/pipe")]);
  });
  after(() => void (process.env.HOME = realHome));

  for (const path of [...secrets, "docs/../.ssh/key", "docs/innocent.pdf", "docs/folder/key"]) {
    it(`refuses ${path} unless any file is allowed`, async () => {
      await assert.rejects(openInputFile(`${home}/${path}`, rule), { code: "permission_error" });
      const file = await openInputFile(`${home}/${path}`, { ...rule, allowAnyFile: true });
      assert.equal(await text(file.stream()), "content");
      await file.close();
    });
  }

  for (const path of ["docs/a.pdf", ".ssh/../docs/a.pdf", "docs/Library/book.txt", "state-2/a.txt"]) {
    it(`reads ${path}, as often as asked`, async () => {
      const file = await openInputFile(`${home}/${path}`, rule);
      assert.deepEqual([file.size, await text(file.stream()), await text(file.stream())], [7, "content", "content"]);
      await file.close();
    });
  }

  it("refuses what is not a regular file, even when any file is allowed", async () => {
    const kernel = process.platform === "linux" ? ["/proc/self/environ"] : [];
    for (const path of [join(home, "docs/pipe"), join(home, "docs"), "/dev/null", ...kernel]) {
      await assert.rejects(openInputFile(path, { ...rule, allowAnyFile: true }), { code: "permission_error" }, path);
    }
  });

  it("reads the file that was checked, whatever takes its name later", async () => {
    const path = put("docs/swapped.txt", "checked");
    const file = await openInputFile(path, rule);
    renameSync(put("docs/other.txt", "swapped"), path);
    assert.equal(await text(file.stream()), "checked");
    await file.close();
  });

  const swaps: Record<string, (path: string) => void> = {
    "a link to a key": (path) => (fs.rmSync(path), symlinkSync(join(home, ".ssh/key"), path)),
    "a pipe": (path) => (fs.rmSync(path), execFileSync("mkfifo", [path])),
    "a folder of keys": (path) => {
      fs.rmSync(dirname(path), { recursive: true });
      symlinkSync(join(home, ".ssh"), dirname(path));
    },
  };
  for (const [what, swap] of Object.entries(swaps)) {
    it(`refuses ${what} swapped in between the check and the opening`, async (t) => {
      const path = put(`docs/${what}/key`);
      const { open } = fs.promises;
      const opening = t.mock.method(
        fs.promises,
        "open",
        (real: string, flags: number) => (swap(path), open(real, flags)),
      );
      syncBuiltinESMExports();
      t.after(() => (opening.mock.restore(), syncBuiltinESMExports()));
      await assert.rejects(openInputFile(path, rule), { code: "validation_error" });
    });
  }

  it("fails rather than read short when the file shrinks", async () => {
    const path = put("docs/shrinks.txt");
    const file = await openInputFile(path, rule);
    truncateSync(path, 2);
    await assert.rejects(text(file.stream()), /changed while/);
    await file.close();
  });

  it("judges a place to save in by its real path, also when it does not exist yet", async () => {
    await checkDestination(join(home, "docs/new/a.pdf"), rule.ownFolders);
    await assert.rejects(checkDestination(join(home, "docs/folder/new/a.pdf"), []), { code: "permission_error" });
  });

  it("names a missing file", async () => {
    await assert.rejects(openInputFile(join(home, "nope.pdf"), rule), { code: "not_found", message: /nope\.pdf/ });
  });
});
