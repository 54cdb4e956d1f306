/** Storing, size and search, in this process. */
import type { MessageRecord } from "../../core/model.ts";
import { Archive } from "../../core/store/archive.ts";
import { updateIndex } from "../../core/store/search/indexer.ts";
import { searchArchive, type SearchOptions } from "../../core/store/search/search.ts";
import { splitWords } from "../../core/store/search/words.ts";
import { Database } from "../../core/store/sqlite.ts";
import { corpusChatId, corpusSenderId, historyPages, messageTexts, seededRandom } from "./corpus.ts";

interface StoringFigures {
  messagesPerSecond: number;
  megabytes: number;
}

function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function timePages(count: number, seed: number, store: (page: MessageRecord[]) => void): number {
  let ms = 0;
  for (const page of historyPages(count, seed)) ms += timed(() => store(page));
  return ms;
}

function closeWithFigures(database: Database, count: number, ms: number): StoringFigures {
  const megabytes = Math.round(database.size / 1e6);
  database.close();
  return { messagesPerSecond: Math.round(count / ms * 1000), megabytes };
}

/** Fills a new archive at `path`, a page to a transaction, and indexes it. */
export function benchStoring(path: string, count: number, seed: number): StoringFigures {
  const archive = new Archive(path);
  let reached = { chatId: "", time: 0 };
  const storing = timePages(count, seed, (page) => {
    const { chatId, time } = page[0]!;
    const to = reached.chatId === chatId ? reached.time - 1 : page.at(-1)!.time;
    archive.messages.putStretch(chatId, { from: time, to }, page);
    reached = { chatId, time };
  });
  const indexing = timed(() => updateIndex(archive));
  return closeWithFigures(archive.database, count, storing + indexing);
}

/** The yardstick: the same pages into one keyed table and one FTS5 table of raw text. */
export function benchBareStoring(path: string, count: number, seed: number): StoringFigures {
  const database = new Database(path);
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    CREATE TABLE messages (chat TEXT, id TEXT, time INTEGER, sender TEXT, text TEXT, UNIQUE (chat, id));
    CREATE VIRTUAL TABLE search USING fts5 (text, content = '')`);
  const insert = database.statement("INSERT INTO messages VALUES (?, ?, ?, ?, ?)");
  const index = database.statement("INSERT INTO search (rowid, text) VALUES (?, ?)");
  const ms = timePages(count, seed, (page) =>
    database.transaction(() => {
      for (const { chatId, id, time, senderId, text } of page) {
        index.run(insert.run(chatId, id, time, senderId ?? null, text).lastInsertRowid, text);
      }
    }));
  return closeWithFigures(database, count, ms);
}

/** Times in ms by kind of query, on an archive that `benchStoring` filled. */
export function benchSearch(path: string, seed: number, rounds = 100): Record<string, number[]> {
  const archive = new Archive(path);
  const nextText = messageTexts(seed + 2);
  const random = seededRandom(seed + 3);
  const below = (bound: number) => Math.floor(random() * bound);
  const times: Record<string, number[]> = {};
  for (let round = 0; round < rounds;) {
    const words = splitWords(nextText());
    const longest = words.reduce((a, b) => b.length > a.length ? b : a, "");
    if (words.length < 3 || longest.length < 5) continue;
    round++;
    const place = below(words.length - 1);
    const word = words[place]!;
    const until = Date.UTC(2024, below(30));
    const queries: [kind: string, query: string, options?: Partial<SearchOptions>][] = [
      ["common", word],
      ["rare", longest],
      ["phrase", `"${word} ${words[place + 1]}"`],
      ["prefix", `${longest.slice(0, 3 + below(3))}*`],
      ["exact", longest, { exact: true }],
      ["in a chat", word, { chatId: corpusChatId(below(200)) }],
      ["by sender and time", word, { senderId: corpusSenderId(below(200)), since: until - 90 * 86_400_000, until }],
    ];
    for (const [kind, query, options] of queries) {
      const ms = timed(() =>
        searchArchive(archive, query, { limit: 20, excludeChats: [], maskCodes: false, ...options })
      );
      (times[kind] ??= []).push(ms);
    }
  }
  archive.close();
  return times;
}
