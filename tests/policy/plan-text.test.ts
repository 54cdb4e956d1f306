import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { planLines } from "../../core/policy/plan-text.ts";
import { isoTime } from "../../core/text/time.ts";

describe("P9 what the owner reads before a yes", () => {
  test("it is all that decides the effect, step by step", () => {
    const attachments = [{ kind: "file", name: "a.pdf", size: 3 }];
    const step = { summary: "Send", chatId: "0", chatTitle: "Мама", leavesAt: 1e12, attachments, text: "да" };
    assert.deepEqual(planLines([{ ...step, details: { silent: "yes", quote: "a\nb" } }, { summary: "Pin" }]), [
      "1 of 2. Send",
      "Chat: 0 Мама",
      `Leaves at: ${isoTime(1e12)}`,
      "Attachment: file, 3 bytes, a.pdf",
      "silent: yes",
      "quote:",
      "│ a",
      "│ b",
      "Text, 2 characters:",
      "│ да",
      "2 of 2. Pin",
    ]);
  });

  test("padding and control characters hide nothing", () => {
    const padded = `a${" ".repeat(90)}\x1bb`;
    assert.deepEqual(planLines([{ summary: padded, text: `${padded}${"\n".repeat(50)}c` }]), [
      "a⟨90 spaces⟩\\x1bb",
      "Text, 144 characters:",
      "│ a⟨90 spaces⟩\\x1bb",
      "│ ⟨49 blank lines⟩",
      "│ c",
    ]);
  });
});
