import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ACCOUNT_ACTIONS } from "../../core/actions/catalogue.ts";
import { callerOf, narrowCaller } from "../../core/policy/caller.ts";
import { ChatList, hiddenFrom } from "../../core/policy/chat-lists.ts";
import { agentWith, switchesOn } from "../../core/policy/switches.ts";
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
  for (const [flag, tool] of Object.entries(tools)) {
    assert.deepEqual([...switchesOn({ [flag]: true }, [])], ["read", tool]);
  }
  const { actions } = agentWith(ACCOUNT_ACTIONS, {}, []);
  const open = ["chats.list", "messages.send", "account.sessions.end"].filter((name) => actions!.includes(name));
  assert.deepEqual(open, ["chats.list"]);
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
