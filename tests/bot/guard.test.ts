import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { BOT_ACTIONS } from "../../bot/actions/catalogue.ts";
import { GroupState } from "../../core/moderation/group-state.ts";
import { Approvals } from "../../core/policy/approvals.ts";
import { type Section, WORDS } from "../../core/profile/settings.ts";
import { CHATS, PEOPLE } from "../../demo/bot/mod.ts";
import { prepareExamples, undoing } from "./examples.ts";
import { AS_AGENT, type BotRig, botRig, openBotRig } from "./rig.ts";

/** Written out apart from the declarations: each write's words, and the chat of its example. */
const BOT_ITSELF = "the bot itself";
const NO_CHAT = "no chat";
const WRITES: Record<string, [words: string, chat: string]> = {
  "messages.send": ["send", CHATS.marina],
  "messages.edit": ["edit", CHATS.marina],
  "messages.forward": ["send forward", CHATS.dina],
  "messages.delete": ["delete", CHATS.staff],
  "messages.pin": ["pin", CHATS.staff],
  "messages.unpin": ["pin", CHATS.staff],
  "callbacks.answer": ["send", CHATS.marina],
  "watch": ["read", BOT_ITSELF],
  "chats.update": ["groups", CHATS.staff],
  "chats.leave": ["groups", CHATS.staff],
  "chats.members.remove": ["groups", CHATS.staff],
  "chats.admins.add": ["groups", CHATS.staff],
  "chats.admins.remove": ["groups", CHATS.staff],
  "chats.moderate": ["delete groups", CHATS.club],
  "comments.send": ["send", CHATS.channel],
  "comments.edit": ["edit", CHATS.channel],
  "comments.delete": ["delete", CHATS.channel],
  "commands.set": ["profile", BOT_ITSELF],
  "commands.clear": ["profile", BOT_ITSELF],
  "webhooks.set": ["", NO_CHAT],
  "webhooks.delete": ["", BOT_ITSELF],
  "api.edit-my-commands": ["profile", BOT_ITSELF],
  "api.edit-chat": ["groups", CHATS.staff],
  "api.send-action": ["send", CHATS.staff],
  "api.pin-message": ["pin", CHATS.staff],
  "api.unpin-message": ["pin", CHATS.staff],
  "api.leave-chat": ["groups", CHATS.staff],
  "api.post-admins": ["groups", CHATS.staff],
  "api.delete-admins": ["groups", CHATS.staff],
  "api.add-members": ["groups", CHATS.staff],
  "api.remove-member": ["groups", CHATS.staff],
  "api.subscribe": ["", NO_CHAT],
  "api.unsubscribe": ["", BOT_ITSELF],
  "api.get-upload-url": ["send", NO_CHAT],
  "api.send-message": ["send", CHATS.staff],
  "api.edit-message": ["edit", CHATS.marina],
  "api.delete-message": ["delete", CHATS.staff],
  "api.send-comment": ["send", CHATS.channel],
  "api.edit-comment": ["edit", CHATS.channel],
  "api.delete-comment": ["delete", CHATS.channel],
  "api.answer-on-callback": ["send", CHATS.marina],
  "api.get-updates": ["read", BOT_ITSELF],
};

const api = (
  operation: string,
  body: object,
  ...flags: string[]
) => ["api", operation, ...flags, "--body", JSON.stringify(body)];

describe("P25 every action of a bot passes the guard", () => {
  let rig: BotRig;
  let wordsOf: (example: string) => string[];
  before(async () => {
    wordsOf = await prepareExamples(rig = await openBotRig());
    new GroupState(rig.data.facts, CHATS.club).changeRules(() => ({ links: "delete" }));
  });
  after(() => rig.close());

  const policy = (settings: Section, recipients?: string[]) => {
    rig.box.configure(settings);
    rig.data.facts.set("recipients", recipients);
    rig.heard();
  };

  for (const { name, effect, examples } of BOT_ACTIONS) {
    if (effect === "read") {
      it(`${name} only reads, whatever the profile forbids`, async () => {
        policy({ readOnly: true, allow: [] }, []);
        const save = () => Promise.resolve({ path: "", size: 0 });
        assert.ok(await rig.run(wordsOf(examples[0]!), { save }));
        assert.deepEqual(rig.max.writes, []);
        assert.ok(!rig.heard().includes("getUpdates"));
      });
      continue;
    }
    it(`${name} is refused by each check, and allowed without`, () =>
      undoing(rig, async () => {
        const line = wordsOf(examples[0]!);
        const [needs, chat] = WRITES[name]!;
        const allow = WORDS.filter((word) => needs.split(" ").includes(word));
        const withoutEach = needs ? allow.map((word) => WORDS.filter((other) => other !== word)) : [[...WORDS]];
        for (const settings of [{ readOnly: true }, ...withoutEach.map((allow) => ({ allow }))]) {
          policy(settings);
          await rig.refused("permission_error", line);
          assert.deepEqual(rig.heard(), []);
        }
        if (chat !== BOT_ITSELF) {
          policy({}, Object.values(CHATS).filter((id) => id !== chat));
          await rig.refused("confirmation_required", line);
        }
        const [refusal] = await rig.journal();
        assert.deepEqual([refusal.action, refusal.outcome], [name, "refused"]);

        policy(needs ? { allow } : {}, chat === NO_CHAT ? undefined : [chat, `user:${PEOPLE.marina}`]);
        await rig.run(line);
        assert.equal(rig.max.writes.length, needs === "read" ? 0 : 1);
        const [row] = await rig.journal();
        assert.deepEqual([row.action, row.outcome, row.chatId], [name, "sent", /\d/.test(chat) ? chat : null]);
      }));
  }
});

describe("P25 what a bot's guard could miss", () => {
  it("an operation that does two things needs both words", async (t) => {
    const rig = await botRig(t);
    await rig.run(["watch", "--once"]);
    const [mid, callback] = [rig.mid("Муку"), Object.keys(rig.max.state.callbacks)[0]!];
    const cases: [string[], ...Section["allow"][]][] = [
      [api("edit-chat", { pin: mid }, "--chat-id", CHATS.staff), ["groups"], ["groups", "pin"]],
      [api("answer-on-callback", { message: { text: "a" } }, "--callback-id", callback), ["send"], ["send", "edit"]],
      [["callbacks", "answer", callback, "--no-buttons"], ["send"], ["send", "edit"]],
      [api("send-message", { link: { type: "forward", mid } }, "--chat-id", CHATS.club), ["send"], ["send", "forward"]],
      [api("send-action", { action: "mark_seen" }, "--chat-id", CHATS.staff), ["send"], ["read"]],
    ];
    for (const [line, tooFew, enough] of cases) {
      rig.box.configure({ allow: tooFew });
      await rig.refused("permission_error", line);
      rig.box.configure({ allow: enough });
      await rig.run(line);
    }
    assert.equal(rig.max.writes.length, cases.length);
  });

  it("edit and delete refuse a message from another chat, for user:<id> too", async (t) => {
    const rig = await botRig(t);
    const own = rig.mid("К какому времени");
    for (const chat of [CHATS.staff, `user:${PEOPLE.dina}`]) {
      await rig.refused("validation_error", ["messages", "edit", chat, own, "нет"]);
      await rig.refused("validation_error", ["messages", "delete", chat, own, "--allow-dangerous"]);
    }
    assert.deepEqual(
      (await rig.journal()).map(({ outcome, chatId }) => `${outcome} ${chatId}`),
      Array(4).fill(`refused ${CHATS.marina}`),
    );
    await rig.run(["messages", "delete", `user:${PEOPLE.marina}`, own, "--allow-dangerous"]);
    assert.deepEqual(rig.heard().slice(-2), ["getMessageById", "deleteMessage"]);
  });

  it("deleting needs --allow-dangerous, through bot api too", async (t) => {
    const rig = await botRig(t);
    await rig.refused("confirmation_required", ["messages", "delete", CHATS.staff, rig.mid("Муку")]);
    await rig.refused("confirmation_required", ["api", "delete-message", "--message-id", rig.mid("Муку")]);
  });

  it("a dialog is listed by its id or by its person, and a person's id is no chat's", async (t) => {
    const rig = await botRig(t);
    const user = `user:${PEOPLE.marina}`;
    rig.recipients.add([PEOPLE.marina, CHATS.marina]);
    await rig.refused("confirmation_required", ["messages", "send", user, "кто это?"]);
    rig.data.facts.set("recipients", [user]);
    await rig.refused("confirmation_required", ["messages", "send", PEOPLE.marina, "нет"]);
    await rig.refused("confirmation_required", ["messages", "send", CHATS.marina, "пока не известен"]);
    await rig.run(["messages", "send", user, "раз"]);
    await rig.run(["messages", "send", CHATS.marina, "два"]);
    rig.data.facts.set("recipients", [CHATS.marina]);
    await rig.run(api("send-message", { text: "три" }, "--user-id", PEOPLE.marina));
    await rig.refused("confirmation_required", api("send-message", { text: "нет" }, "--user-id", PEOPLE.dina));
  });

  it("a callback that no update has explained is refused while a list is on", async (t) => {
    const rig = await botRig(t);
    const line = ["callbacks", "answer", Object.keys(rig.max.state.callbacks)[0]!, "Принято"];
    rig.recipients.add(Object.values(CHATS));
    await rig.refused("confirmation_required", line);
    await rig.run(["api", "get-updates", "--timeout", "0"]);
    assert.equal((await rig.run(line)).chatId, CHATS.marina);
  });

  it("a listed post is no way to a comment elsewhere, though MAX would allow it", async (t) => {
    const rig = await botRig(t, { readings: { checksCommentPost: false } });
    rig.recipients.add([CHATS.channel]);
    const flags = ["--message-id", rig.mid("бородинский"), "--comment-id", rig.mid("Муку"), "--allow-dangerous"];
    await rig.refused("not_found", ["api", "delete-comment", ...flags]);
  });

  it("only people whose dialog is listed are added", async (t) => {
    const rig = await botRig(t);
    rig.recipients.add([CHATS.staff, `user:${PEOPLE.marina}`]);
    const user_ids = [PEOPLE.marina, PEOPLE.spammer];
    await rig.refused("confirmation_required", api("add-members", { user_ids }, "--chat-id", CHATS.staff));
  });

  it("a bot has its own list, journal and limit", async (t) => {
    const rig = await botRig(t);
    const line = ["messages", "send", CHATS.staff, "раз"];
    rig.box.configure({ sendsPerHour: 0 });
    rig.box.data.facts.set("recipients", []);
    await rig.run(line);
    rig.box.configure({ bot: { sendsPerHour: 2 } });
    await rig.run(api("send-message", { text: "два" }, "--chat-id", CHATS.staff));
    await rig.run(["messages", "pin", CHATS.staff, rig.mid("два")]);
    assert.ok((await rig.refused("rate_limited", line)).details.retryAt);
    await rig.refused("rate_limited", api("pin-message", { message_id: rig.mid("два") }, "--chat-id", CHATS.staff));
    assert.deepEqual((await rig.box.call("sends.list")).items, []);
  });

  it("an upload starts only after the checks", async (t) => {
    const rig = await botRig(t);
    rig.recipients.clear();
    await rig.refused("confirmation_required", [
      "messages",
      "send",
      CHATS.staff,
      "--file",
      rig.box.write("a.pdf", "%PDF"),
    ]);
    rig.recipients.off();
    await rig.refused("permission_error", [
      "messages",
      "send",
      CHATS.staff,
      "--file",
      rig.box.write(".ssh/key", "key"),
    ]);
  });

  it("P9 one yes covers one call, whose plan shows all of it but a secret", async (t) => {
    const rig = await botRig(t);
    rig.box.configure({ confirm: true });
    const body = { text: "смотри", link: { type: "forward", mid: rig.mid("Муку") } };
    const line = api("send-message", body, "--chat-id", CHATS.club);
    const { approvalId } = (await rig.refused("confirmation_required", line)).details;
    await rig.refused("confirmation_required", api("subscribe", { url: "https://a.test", secret: "top-secret" }));
    const approvals = new Approvals(rig.data);
    assert.match(JSON.stringify(approvals.pending()[0]!.steps), /Клуб любителей хлеба.*смотри.*Муку привезут/);
    assert.doesNotMatch(JSON.stringify(approvals.pending()), /top-secret/);
    approvals.answer(approvalId, "approved");
    await rig.refused(
      "confirmation_required",
      api("send-message", { ...body, notify: false }, "--chat-id", CHATS.club),
    );
    await rig.run(line);
    await rig.refused("confirmation_required", line);
  });

  it("P12 no road takes a one-time code to an agent", async (t) => {
    const rig = await botRig(t);
    const mid = rig.mid("482913");
    const reads = [["watch", "--once"], ["messages", "list", CHATS.dina], [
      "api",
      "get-message-by-id",
      "--message-id",
      mid,
    ]];
    for (const line of reads) assert.match(JSON.stringify(await rig.run(line, AS_AGENT)), /кассу: •+\./);
    assert.deepEqual((await rig.run(["messages", "search", "482913"], AS_AGENT)).items, []);
    await rig.refused(
      "permission_error",
      api("send-message", { link: { type: "forward", mid } }, "--chat-id", CHATS.club),
      AS_AGENT,
    );
    await rig.refused("permission_error", ["webhooks", "set", "https://example.com/max"], AS_AGENT);
    assert.match((await rig.run(["messages", "show", CHATS.dina, mid])).text, /482913/);
  });
});
