import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { fuzz, openTarget, TARGETS } from "./fuzz.ts";

const INPUTS = 150;

describe("P21 damaged input is read or refused with its cause", () => {
  for (const name of TARGETS) {
    it(name, { skip: name === "socket" && process.platform === "win32" }, async (t) => {
      const target = await openTarget(name);
      t.after(() => target.close?.());
      let left = INPUTS;
      const outcomes = await fuzz(target, 1, () => left-- > 0);
      assert.ok(outcomes.size >= 4, `The inputs reached only: ${[...outcomes]}`);
    });
  }
});
