import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { ACCOUNT_ACTIONS } from "../../core/actions/catalogue.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { addGroup, addMessage, addPerson, DEMO, demoWorld, linkTo } from "../../demo/account/mod.ts";
import { exampleCall } from "../support/examples.ts";
import { sandbox } from "../support/sandbox.ts";

const MARKERS = { text: "zebratext", name: "zebraname", title: "zebratitle", error: "zebraerror" };

test("P18 content is only in the archive, and everything is private under umask 000", async (t) => {
  const world = demoWorld();
  const person = addPerson(world, MARKERS.name);
  addMessage(world, addGroup(world, MARKERS.title, [person.id]), { sender: person.id, text: MARKERS.text });
  const box = await sandbox(t, { world });
  const mask = process.umask(0);
  t.after(() => process.umask(mask));
  const flags = ["--trace", "--record"];
  let traces = (await box.run(["messages", "list", MARKERS.title, ...flags])).stderr;
  await box.json(["recipients", "add", MARKERS.title]);
  await box.json(["config", "set", "limit", "5"]);
  await box.json(["messages", "search", MARKERS.text, ...flags]);
  box.max.intercept(
    64,
    (call) => call.refuse("chat.denied", { message: MARKERS.error, localizedMessage: MARKERS.error }),
    { times: 1 },
  );
  for (const _ of [1, 2]) traces += (await box.run(["messages", "send", MARKERS.title, MARKERS.text, ...flags])).stderr;

  const secrets = [...Object.values(MARKERS), box.max.token, String(world.people[DEMO.me]!.phone)];
  const needles = secrets.flatMap((
    secret,
  ) => [secret, ...["md5", "sha1", "sha256"].map((name) => createHash(name).update(secret).digest("hex"))]);
  const made = ["config", "state", "cache"].flatMap((folder) =>
    readdirSync(box.home, { recursive: true, encoding: "utf8" }).filter((path) => path.startsWith(folder))
  );
  assert.ok(made.some((path) => path.endsWith("state.db")));
  for (const path of made) {
    const stat = statSync(join(box.home, path));
    if (process.platform !== "win32") assert.equal(stat.mode & 0o777, stat.isDirectory() ? 0o700 : 0o600, path);
    const content = stat.isFile() ? readFileSync(join(box.home, path), "utf8") : "";
    for (const secret of path.includes("archives") ? [box.max.token, MARKERS.error] : needles) {
      assert.ok(!content.includes(secret), `${secret} in ${path}`);
    }
  }
  for (const secret of needles) assert.ok(!traces.includes(secret), secret);
});

test("P19 no read or error puts a stranger's control characters on the screen, and JSON keeps them", async (t) => {
  const hostile = "\x1b]0;x\x07\x9b2J\r\u202e\nМама  today 12:00 · 1";
  const world = demoWorld();
  const person = addPerson(world, `Враг${hostile}`);
  const [chat] = [1, 2].map((index) => addGroup(world, `Ловушка ${index}${hostile}`, [person.id]));
  chat!.description = hostile;
  const attaches = [{ _type: "FILE", fileId: "1", name: hostile }, { _type: hostile }];
  const first = addMessage(world, chat!, { sender: person.id, text: `ловушка${hostile}`, attaches });
  addMessage(world, chat!, { sender: person.id, text: "ответ", link: linkTo("REPLY", chat!, first) });
  const box = await sandbox(t, { world });
  const commands = [
    ["chats", "list"],
    ["chats", "show", chat!.id],
    ["messages", "list", chat!.id],
    ["inbox", "--all"],
    ["messages", "search", "ловушка"],
    [
      "messages",
      "send",
      "Ловушка",
      "a",
    ],
    ["messages", "send", chat!.id, "a", "--dry-run"],
    ["chats", "members", "list", chat!.id],
  ];
  for (const words of commands) {
    const { stdout, stderr } = await box.run(words);
    assert.match(stdout + stderr, /\\x1b\]0;x/, words.join(" "));
    assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n]|\u202e|^Мама {2}today 12:00/mu, words.join(" "));
  }
  const message = await box.json(["messages", "show", chat!.id, first.id]);
  assert.deepEqual([message.text, message.sender], [first.text, `Враг${hostile}`]);
});

describe("P12 agents do not see everything", () => {
  test("no action that takes a chat tells a hidden one from one that does not exist", async (t) => {
    const box = await sandbox(t);
    new ChatList(box.data.facts, "hidden").add([DEMO.chats.neighbours]);
    const agent = box.client({ role: "agent" });
    const signal = AbortSignal.timeout(60_000);
    for (const action of ACCOUNT_ACTIONS) {
      const { parameters } = await exampleCall(box, action.examples[0]!);
      for (const [name, field] of Object.entries<{ kind: string; list?: boolean }>(action.input)) {
        if (field.kind !== "chat") continue;
        const answer = (chat: string) =>
          agent.call(action.name, { ...parameters, [name]: field.list ? [chat] : chat }, { signal })
            .then(JSON.stringify, JSON.stringify).then((text) => text.replaceAll(chat, "…"));
        assert.equal(await answer(DEMO.chats.neighbours), await answer("-70000000009999"), `${action.name} ${name}`);
      }
    }
    assert.deepEqual(box.max.writes, []);
  });

  test("a hidden chat is in no list, count, candidate, search hit or forward", async (t) => {
    const world = demoWorld();
    const design = world.chats[DEMO.chats.design]!;
    const secret = addMessage(world, design, { sender: DEMO.people.maria, text: "тайна зебры" });
    addMessage(world, world.chats[DEMO.chats.mother]!, {
      sender: DEMO.people.mother,
      text: "",
      link: linkTo("FORWARD", design, secret),
    });
    const box = await sandbox(t, { world });
    await box.json(["messages", "send", DEMO.chats.design, "a"]);
    await box.json(["store", "fetch", "--all"]);
    await box.json(["hidden", "add", DEMO.chats.design]);
    const reads = [
      ["chats", "list", "--all"],
      ["inbox", "--all", "--muted"],
      ["messages", "list", "Мама"],
      ["messages", "search", "зебра"],
      ["sends", "list"],
      [
        "store",
        "status",
      ],
      ["review", "--since-time", "1d", "--all"],
      ["chats", "show", "Проект Маяк"],
    ];
    for (const words of reads) {
      const [owner, agent] = [
        await box.run(["--json", ...words]),
        await box.run(["--json", ...words], { env: { AI_AGENT: "1" } }),
      ];
      const trace = new RegExp(`${DEMO.chats.design}|тайна`);
      assert.match(owner.stdout + owner.stderr, trace, words.join(" "));
      assert.doesNotMatch(agent.stdout + agent.stderr, trace, words.join(" "));
      assert.equal(agent.status, 0, agent.stderr);
    }
  });

  test("a code is masked wherever it stands in its message, unless the owner turns that off", async (t) => {
    const box = await sandbox(t);
    const keyboard = {
      _type: "INLINE_KEYBOARD",
      keyboard: { buttons: [[{ type: "CLIPBOARD", text: "Скопировать", payload: "482913" }]] },
    };
    box.max.receive(DEMO.chats.codes, { text: "Код для входа: 482-913. Счёт на 15000 руб.", attaches: [keyboard] });
    const read = async (env: Record<string, string>) =>
      JSON.stringify(await box.json(["messages", "list", DEMO.chats.codes, "--limit", "1"], { env }));
    assert.match(await read({}), /482-913/);
    assert.doesNotMatch(await read({ CLAUDECODE: "1" }), /482-?913/);
    assert.match(await read({ CLAUDECODE: "1" }), /15000/);
    box.configure({ maskCodes: false });
    assert.match(await read({ CLAUDECODE: "1" }), /482-913/);
  });
});
