import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, it } from "node:test";
import fc from "fast-check";
import { safeFileName } from "../../core/media/file-name.ts";
import { fileSink } from "../../core/media/save.ts";
import { chunks, newFolder } from "./support.ts";

const posixOnly = { skip: process.platform === "win32" };

describe("P20 saved files", () => {
  const names = [
    ["Отчёт 1.pdf", "Отчёт 1.pdf"],
    ["two\nlines.txt", "two lines.txt"],
    ["a:b?.pdf", "a_b_.pdf"],
    ["CON.txt", "_CON.txt"],
    ["../x", "x"],
    ["..\\..\\x.doc", "x.doc"],
    ["..", "file"],
    [".bashrc", "bashrc"],
    ["-rf", "rf"],
    ["photo\u202egpj.exe\x1b. ", "photogpj.exe"],
    [`${"я".repeat(200)}.docx`, `${"я".repeat(117)}.docx`],
  ] as const;
  for (const [name, expected] of names) {
    it(`saves ${JSON.stringify(expected.slice(-20))} inside the folder`, async () => {
      const folder = newFolder();
      const saved = await fileSink(folder)({ name, bytes: chunks("ab", "c") });
      assert.deepEqual(saved, { path: join(folder, expected), size: 3 });
      assert.deepEqual(readdirSync(folder), [expected]);
    });
  }

  it("makes any name valid on every OS", () => {
    const unit = fc.oneof(fc.constantFrom(..."./\\ -:я\n\0", "nul", ".tar.gz"), fc.string({ unit: "binary" }));
    const property = fc.property(fc.string({ unit, maxLength: 80, size: "max" }), (name) => {
      const safe = safeFileName(name);
      assert.doesNotMatch(safe, /^$|^[. -]|[. ]$|[/\\<>:"|?*\p{Cc}\p{Cf}]|^nul(\.|$)/u);
      assert.ok(Buffer.byteLength(safe) <= 245);
    });
    fc.assert(property, { seed: 20, numRuns: 300 });
  });

  it("numbers equal names, also when they are saved at once", async () => {
    const sink = fileSink(newFolder());
    const saved = await Promise.all(["1", "2", "3"].map((body) => sink({ name: "a.tar.gz", bytes: chunks(body) })));
    assert.deepEqual(saved.map(({ path }) => readFileSync(path, "utf8")), ["1", "2", "3"]);
    assert.deepEqual(saved.map(({ path }) => basename(path)).sort(), ["a (2).tar.gz", "a (3).tar.gz", "a.tar.gz"]);
  });

  it("does not write through a link that has the name", posixOnly, async () => {
    const [folder, elsewhere] = [newFolder(), join(newFolder(), "target")];
    symlinkSync(elsewhere, join(folder, "a.txt"));
    assert.equal(basename((await fileSink(folder)({ name: "a.txt", bytes: chunks("x") })).path), "a (2).txt");
    assert.equal(existsSync(elsewhere), false);
  });

  it("takes an exact name only if it is new, and numbers the files after the first", async () => {
    const path = join(newFolder(), "mine.jpg");
    const sink = fileSink(path);
    assert.equal((await sink({ name: "a", bytes: chunks("first") })).path, path);
    assert.equal(basename((await sink({ name: "b", bytes: chunks("second") })).path), "mine (2).jpg");
    await assert.rejects(fileSink(path)({ name: "c", bytes: chunks("third") }), { code: "validation_error" });
    assert.equal(readFileSync(path, "utf8"), "first");
  });

  it("leaves nothing when the bytes fail", async () => {
    for (const before of [[], ["half"]]) {
      const folder = newFolder();
      const bytes = async function* () {
        yield* chunks(...before);
        throw new Error("cut off");
      };
      await assert.rejects(fileSink(folder)({ name: "a", bytes: bytes() }), /cut off/);
      assert.deepEqual(readdirSync(folder), []);
    }
  });

  it("explains a destination that cannot be written", async () => {
    const file = join(newFolder(), "file");
    writeFileSync(file, "");
    await assert.rejects(fileSink(`${file}/`)({ name: "a", bytes: chunks("x") }), { code: "validation_error" });
  });
});

describe("P18 saved files are private", posixOnly, () => {
  it("makes files 0600 and folders 0700 under umask 000", async () => {
    const umask = process.umask(0);
    const output = join(newFolder(), "new");
    const { path } = await fileSink(`${output}/`)({ name: "a", folder: "../chat", bytes: chunks("x") })
      .finally(() => process.umask(umask));
    assert.equal(path, join(output, "chat", "a"));
    assert.deepEqual([path, dirname(path), output].map((each) => statSync(each).mode & 0o777), [0o600, 0o700, 0o700]);
  });
});
