import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { it } from "node:test";
import { Archive } from "../../core/store/archive.ts";
import { message, openArchive } from "./fixtures.ts";

it("a copy of the file alone, taken as soon as it is closed, holds the last write", () => {
  const path = `${openArchive().database.path}-original`;
  const archive = new Archive(path);
  archive.messages.put([message(1, "привет")]);
  archive.close();
  copyFileSync(path, `${path}-copy`);
  assert.equal(openArchive({}, `${path}-copy`).messages.get("1", "m1")?.text, "привет");
});
