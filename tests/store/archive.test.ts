import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import fc from "fast-check";
import type { PersonRecord } from "../../core/model.ts";
import { Archive } from "../../core/store/archive.ts";
import type { PageRequest } from "../../core/store/messages.ts";
import { closedFilesReleased } from "../../core/store/driver.ts";
import { holesOf } from "../../core/store/holes.ts";
import { MIGRATIONS } from "../../core/store/schema.ts";
import { Database } from "../../core/store/sqlite.ts";
import { addStretch, covers, holesIn, type Stretch } from "../../core/store/stretches.ts";
import { foldName } from "../../core/text/names.ts";
import { archiveOf, found, message, openArchive, START } from "./fixtures.ts";

const ids = (archive: Archive, request: Partial<PageRequest> = {}) =>
  archive.messages.page("1", { limit: Infinity, from: "newest", ...request }).map(({ id }) => id);

describe("chats and people", () => {
  it("keep the fields that a delta leaves out", () => {
    const { chats } = openArchive();
    chats.put([{ id: "0", kind: "group", title: "Поход", unread: 2 }]);
    chats.put([{ id: "0", kind: "group", title: undefined, unread: 0 }]);
    chats.update("unknown", { unread: 1 });
    assert.deepEqual(chats.all(), [{ id: "0", kind: "group", title: "Поход", unread: 0 }]);
  });

  it("are listed by latest activity, with another connection's writes and without a rolled-back one", () => {
    const first = openArchive();
    const second = openArchive({}, first.database.path);
    const order = () => first.chats.all().map(({ id }) => id);
    first.chats.put([{ id: "a", kind: "group", lastEventTime: 2 }, { id: "b", kind: "group", lastEventTime: 1 }]);
    assert.deepEqual(order(), ["a", "b"]);
    assert.throws(() =>
      first.transaction(() => {
        first.chats.forget("a");
        assert.deepEqual(order(), ["b"]);
        throw new Error("undo");
      }), /undo/);
    second.chats.update("b", { lastEventTime: 3 });
    assert.deepEqual(order(), ["b", "a"]);
  });

  it("are found by title, partner or id without the others being read", () => {
    const { chats, people } = openArchive();
    chats.put([
      { id: "-11", kind: "group", title: "Ёлка", lastEventTime: 1 },
      { id: "-12", kind: "group", title: "Поход", lastEventTime: 2 },
      { id: "5", kind: "dialog", partnerId: "7", lastEventTime: 3 },
    ]);
    function read(part: string, most?: number): string[] {
      const asked: string[] = [];
      chats.find(part, ({ id }) => asked.push(id) > 0, most);
      return asked;
    }
    assert.deepEqual([read("", 2), read("ЕЛ"), read("-1"), read("user 7")], [["5", "-12"], ["-11"], ["-12", "-11"], [
      "5",
    ]]);
    people.put([{ id: "7", name: "Елена" }]);
    assert.deepEqual(read("ел"), ["5", "-11"]);
    chats.forget("5");
    assert.deepEqual(read("ел"), ["-11"]);
  });

  it("are all found by any part of a name, however rare", () => {
    const { chats, people } = openArchive();
    const text = (maxLength: number) => fc.string({ unit: fc.constantFrom(...'аЁб "*😀\0'), minLength: 1, maxLength });
    people.put(Array.from({ length: 300 }, (_, n) => ({ id: `${1000 + n}`, name: "ааа" })));
    chats.put([{ id: "5", kind: "dialog", partnerId: "7" }]);
    fc.assert(
      fc.property(text(12), fc.nat(6), text(4), (name, from, other) => {
        people.put([{ id: "7", name }]);
        chats.put([{ id: "-1", kind: "group", title: name }]);
        for (const part of [[...name].slice(from).join("") || name, other]) {
          const fits = (words = "") => foldName(words).includes(foldName(part));
          const named = ({ name }: PersonRecord) => fits(name);
          assert.deepEqual(people.find(part, named), people.find("", named));
          const titled = chats.find(part, ({ title }) => fits(title ?? name)).map(({ id }) => id);
          assert.deepEqual(titled.sort(), fits(name) ? ["-1", "5"] : []);
        }
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it("are the same unread and active ones whether or not the list is held in memory", () => {
    const held = openArchive();
    held.chats.put([
      { id: "1", kind: "group", unread: 1, lastEventTime: 1 },
      { id: "2", kind: "group", unread: 0, lastEventTime: 3 },
      { id: "3", kind: "group", unread: 2, lastEventTime: 4, left: true },
      { id: "4", kind: "group", unread: 5 },
    ]);
    held.messages.put([message(1, "привет", { chatId: "9" })]);
    held.chats.all();
    for (const { chats } of [held, openArchive({}, held.database.path)]) {
      const lists = [chats.unread(), chats.activeSince(3), chats.absent()];
      assert.deepEqual(lists.map((list) => list.map(({ id }) => id)), [["1", "4"], ["2", "4"], ["3", "9"]]);
      assert.deepEqual([chats.hasMoreThan(3), chats.hasMoreThan(4)], [true, false]);
    }
  });

  it("have their holes counted together as they are one by one", () => {
    const archive = openArchive();
    const stretch = fc.record({ from: fc.nat(8), to: fc.nat(8) });
    const period = fc.record({ from: fc.nat(8), to: fc.oneof(fc.nat(8), fc.constant(Infinity)) });
    const time = fc.option(fc.nat(8), { nil: undefined });
    fc.assert(
      fc.property(time, fc.array(stretch, { maxLength: 3 }), period, (lastEventTime, held, period) => {
        const chat = { id: "1", kind: "group", lastEventTime } as const;
        archive.chats.forget("1");
        archive.chats.put([chat, { id: "2", kind: "group", left: true }, { id: "3", kind: "group" }]);
        archive.database.run("DELETE FROM coverage");
        for (const one of held) archive.coverage.add("1", one);
        const withHoles = Math.min(1, holesOf(chat, archive.coverage.of("1"), period).length);
        assert.deepEqual({ ...archive.coverage.summary(period, ["3"]) }, {
          chats: 1,
          withHoles,
          latest: lastEventTime ?? null,
        });
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it("are not made up from a message", () => {
    const archive = archiveOf("привет");
    archive.people.put([{ id: "7" }]);
    assert.deepEqual(archive.chats.all(), []);
    assert.deepEqual(archive.people.missing(["7", "8", "8"]), ["8"]);
  });
});

describe("messages", () => {
  it("come back as they were stored, whatever their text", () => {
    const { messages } = openArchive();
    const stored = message(1, "a\0b \ud83d \x1b[2J", {
      editedAt: START,
      markup: [{ type: "STRONG", from: 0, length: 1 }],
      attachments: [{ kind: "file", name: "Отчёт.pdf" }],
      replyTo: { id: "m0", time: START, text: "?", attachments: [] },
    });
    messages.put([stored]);
    assert.deepEqual(messages.get("1", "m1"), stored);
    assert.deepEqual(messages.put([stored]), { added: [], edited: [], deletedIds: [] });
  });

  it("end the same in whatever order and however often versions arrive", () => {
    const { messages } = openArchive();
    let n = 0;
    fc.assert(
      fc.property(fc.array(fc.nat(4), { minLength: 1 }), (versions) => {
        n++;
        for (const version of versions) {
          messages.put([message(n, `v${version}`, { editedAt: version || undefined, deleted: version === 4 })]);
        }
        assert.equal(messages.get("1", `m${n}`)?.text, versions.includes(4) ? undefined : `v${Math.max(...versions)}`);
      }),
      { seed: 1 },
    );
  });

  it("stay deleted when the deletion came first", () => {
    const archive = openArchive();
    archive.messages.remove("1", ["m1"]);
    archive.messages.putStretch("1", { from: 0, to: START * 2 }, [message(1, "поздно")]);
    assert.deepEqual(ids(archive), []);
  });

  it("lose their text when deleted, unless the archive keeps what others delete", () => {
    let keep = false;
    const { messages } = openArchive({ keepDeleted: () => keep });
    messages.put([message(1, "один"), message(2, "два"), message(3, "три")]);
    messages.remove("1", ["m1"]);
    keep = true;
    messages.remove("1", ["m2"]);
    messages.remove("1", ["m3"], { erase: true });
    assert.deepEqual(messages.page("1", { limit: 9, from: "oldest" }), [message(2, "два", { deleted: true })]);
  });

  it("keep a transcript when they are read again", () => {
    const { messages } = archiveOf("");
    messages.setTranscript("1", "m0", "алло");
    messages.put([message(0, "подпись", { editedAt: START })]);
    assert.equal(messages.get("1", "m0")?.transcript, "алло");
  });

  it("page through one millisecond by id", () => {
    const archive = openArchive();
    archive.messages.put([3, 1, 2].map((n) => message(n, "", { time: START })).concat(message(4, "")));
    assert.deepEqual(ids(archive, { limit: 2 }), ["m3", "m4"]);
    assert.deepEqual(ids(archive, { limit: 2, from: "oldest" }), ["m1", "m2"]);
    assert.deepEqual(ids(archive, { before: { time: START, id: "m3" } }), ["m1", "m2"]);
    assert.deepEqual(ids(archive, { after: { time: START, id: "m2" } }), ["m3", "m4"]);
    assert.deepEqual(ids(archive, { after: { time: START } }), ["m4"]);
    assert.deepEqual(ids(archive, { before: { time: START } }), []);
  });

  it("go when missing from a stretch, unless stored meanwhile, and return if a later page holds them", () => {
    const archive = archiveOf("0", "1", "2", "3");
    const stretch = { from: message(0, "").time, to: message(3, "").time };
    const mark = archive.messages.mark() - 1;
    const changes = archive.messages.putStretch("1", stretch, [message(0, "0"), message(2, "2")], mark);
    assert.deepEqual(changes.deletedIds, ["m1"]);
    archive.messages.put([message(1, "1")]);
    assert.deepEqual(ids(archive), ["m0", "m2", "m3"]);
    assert.deepEqual(archive.coverage.of("1"), [stretch]);
    archive.messages.putStretch("1", stretch, [message(1, "1"), message(2, "2")]);
    assert.deepEqual(ids(archive), ["m1", "m2"]);
  });
});

it("stretches and their holes agree with a set of moments", () => {
  const stretch = fc.record({ from: fc.nat(30), to: fc.nat(30) });
  const moments = (list: Stretch[], { from, to }: Stretch) =>
    Array.from({ length: 31 }, (_, t) => t).filter((t) => from <= t && t <= to && covers(list, { from: t, to: t }));
  fc.assert(
    fc.property(fc.array(stretch, { maxLength: 6 }), stretch, (added, wanted) => {
      const list = added.reduce<Stretch[]>(addStretch, []);
      const holes = holesIn(list, wanted);
      const held = moments(added, wanted);
      assert.deepEqual(moments(list, wanted), held);
      assert.deepEqual(moments(holes, { from: 0, to: 30 }), moments([wanted], wanted).filter((t) => !held.includes(t)));
      if (wanted.from <= wanted.to) assert.equal(covers(list, wanted), holes.length === 0);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("a closed archive is one file, with nothing left in a log", async () => {
  const path = `${openArchive().database.path}-closed`;
  const archive = new Archive(path);
  archive.messages.put([message(1, "привет")]);
  archive.close();
  await closedFilesReleased();
  assert.ok(readFileSync(path).includes("привет") && !existsSync(`${path}-wal`));
});

it("an archive of format 1 opens whole, with its names and writers found", () => {
  const path = `${openArchive().database.path}.old`;
  const old = new Database(path);
  old.migrate(MIGRATIONS.slice(0, 1));
  old.exec(`INSERT INTO chats (id, revision, words, record) VALUES
      ('-1', 1, 'поход -1', '{"id":"-1","kind":"group","title":"Поход","unread":1}');
    INSERT INTO people VALUES (1, '7', 1, 'ольга 7', '{"id":"7","name":"Ольга","status":"contact"}');
    INSERT INTO messages VALUES (1, 1, 'm1', ${START}, '7', NULL, 0, 'Берём палатку', NULL, NULL)`);
  old.close();
  const archive = openArchive({}, path);
  const { chats, people, messages } = archive;
  const lists = [chats.find("оход", () => true), chats.unread(), people.find("льга"), people.acquaintances()];
  assert.deepEqual(lists.map((list) => list.map(({ id }) => id)), [["-1"], ["-1"], ["7"], ["7"]]);
  assert.deepEqual([messages.hasWrittenOutside("7", []), messages.hasWrittenOutside("7", ["-1"])], [true, false]);
  assert.deepEqual(found(archive, "палатка"), ["Берём палатку"]);
});

it("an archive from a newer max is refused untouched", () => {
  const { database } = archiveOf("привет");
  database.exec("PRAGMA user_version = 999; PRAGMA wal_checkpoint(TRUNCATE)");
  const before = readFileSync(database.path);
  assert.throws(() => new Archive(database.path), { code: "configuration_error", message: /newer version/ });
  assert.deepEqual(readFileSync(database.path), before);
});
