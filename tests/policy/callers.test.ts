import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ACCOUNT_ACTIONS } from "../../core/actions/catalogue.ts";
import { callerOf, narrowCaller } from "../../core/policy/caller.ts";
import { ChatList, hiddenFrom, unlistDialogs } from "../../core/policy/chat-lists.ts";
import { agentWith } from "../../core/policy/switches.ts";
import { sandbox } from "../support/sandbox.ts";

describe("P10 who is an agent", () => {
  test("any one of the marks makes a process an agent's", () => {
    assert.equal(callerOf({}).role, "owner");
    for (const mark of ["MAX_PROFILE_LOCK", "AI_AGENT", "CLAUDECODE", "MAX_GATE"]) {
      assert.equal(callerOf({ [mark]: "1" }).role, "agent", mark);
    }
  });

  test("an owner who asks for nothing loses nothing", () => {
    assert.deepEqual(narrowCaller({ role: "owner" }, {}), { role: "owner", actions: undefined, confirm: false });
  });
});

test("P8 each switch opens its own tools and no other", () => {
  const tools = { allowSend: "send", allowMarkRead: "mark-read", allowDelete: "delete", allowModerate: "moderate" };
  const opened = (flags: object) => {
    const { actions } = agentWith(ACCOUNT_ACTIONS, flags, []);
    return new Set(ACCOUNT_ACTIONS.filter(({ name }) => actions!.includes(name)).map(({ tool }) => tool));
  };
  assert.deepEqual(opened({}), new Set(["read"]));
  for (const [flag, tool] of Object.entries(tools)) assert.deepEqual(opened({ [flag]: true }), new Set(["read", tool]));
});

test("P12 a hidden chat is hidden from agents alone, and a list that is emptied stays on", async (t) => {
  const { facts } = (await sandbox(t)).data;
  const hidden = new ChatList(facts, "hidden");
  hidden.add(["1", "2"]);
  hidden.remove(["1"]);
  assert.deepEqual([hiddenFrom({ role: "agent" }, facts), hiddenFrom({ role: "owner" }, facts)], [["2"], []]);
  hidden.remove(["2"]);
  assert.deepEqual(hidden.ids, []);
});

test("P3 under another account the listed dialogs go, and groups and Saved messages stay", async (t) => {
  const { facts } = (await sandbox(t)).data;
  const recipients = new ChatList(facts, "recipients");
  recipients.add(["-5", "0", "7"]);
  unlistDialogs(facts);
  assert.deepEqual(recipients.ids, ["-5", "0"]);
});
