/** Brings the search index up to the stored messages, in sorted batches, which FTS5 takes much faster than pages. */
import type { Archive } from "../archive.ts";
import { findCodes } from "../codes.ts";
import { withoutCodes } from "../mask.ts";
import { contentOf, type ContentRow } from "../message-row.ts";
import { indexKey } from "../word-forms/mod.ts";
import { featuresOf, isMasked, passagesOf } from "./content.ts";
import { INDEX_VERSION, rowIdOf, tokens } from "./index-format.ts";
import { findWords, fold, splitWords } from "./words.ts";

const BATCH = 10_000;
const MOST_REMEMBERED_WORDS = 300_000;
const STATE = "search-index";

interface IndexState {
  version: string;
  /** Differs each time the index starts afresh. */
  generation: number;
  /** The last message and the last change that are indexed. */
  seq: number;
  turn: number;
}

type Row = ContentRow & { time: number; sender: string | null; seq: number; chat: number; turn: number | null };

/** How many messages a search would have to index first, at most. */
export function indexBacklog({ database, meta }: Archive): number {
  const state = meta.get<IndexState>(STATE);
  const { last, changed } = database.get<{ last: number; changed: number }>(
    "SELECT (SELECT coalesce(max(seq), 0) FROM messages) AS last, (SELECT count(*) FROM changed) AS changed",
  )!;
  return last - (state?.version === INDEX_VERSION ? state.seq : 0) + changed;
}

/** Empties the index, so that no word of a removed message stays in it. */
export function resetIndex({ database, meta }: Archive): void {
  database.transaction(() => {
    database.exec("INSERT INTO search (search) VALUES ('delete-all'); DELETE FROM forms; DELETE FROM changed");
    const generation = Math.random();
    meta.set(STATE, { version: INDEX_VERSION, generation, seq: 0, turn: 0 } satisfies IndexState);
  });
}

export function updateIndex(archive: Archive, onProgress?: (done: number, total: number) => void): void {
  const total = indexBacklog(archive);
  if (total === 0) return;
  const indexer = new Indexer(archive);
  // Merging frees many pages whose words live on in other pages, so wiping them would hide nothing.
  archive.database.exec("PRAGMA secure_delete = FAST");
  try {
    for (let done = 0, batch; (batch = indexer.step()) > 0;) onProgress?.(done = Math.min(done + batch, total), total);
  } finally {
    archive.database.exec("PRAGMA secure_delete = ON");
  }
}

/** Several may run at once, in any processes: a batch that another got to first is dropped. */
class Indexer {
  readonly #archive: Archive;
  /** Words as written, to their folded form. Those in here are in the `forms` table, or in `#newWords`. */
  #known = new Map<string, string>();
  #newWords = new Set<string>();
  #generation = 0;

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  /** Indexes one batch, and says how many messages it held. The write lock is taken only once the batch is ready. */
  step(): number {
    const { database, meta } = this.#archive;
    const state = this.#currentState();
    const added = this.#read("messages m WHERE seq > ? ORDER BY seq", "NULL", state.seq);
    const rows = added.length > 0
      ? added
      : this.#read("changed JOIN messages m USING (seq) WHERE turn > ? ORDER BY turn", "turn", state.turn);
    const last = rows.at(-1);
    if (!last) return 0;
    const next = last.turn === null ? { ...state, seq: last.seq } : { ...state, turn: last.turn };
    const documents = rows.filter((row) => row.text !== null)
      .map((row) => ({ rowId: rowIdOf(row.time, row.seq), words: this.#document(row) }))
      .sort((a, b) => a.rowId < b.rowId ? -1 : 1);
    // A word with a digit has no other forms, and there is no end to such words.
    const forms = [...this.#newWords].filter((word) => !/\d/.test(word)).sort().map((word) =>
      [indexKey(word), word] as const
    );

    database.transaction(() => {
      if (JSON.stringify(meta.get(STATE)) !== JSON.stringify(state)) return;
      for (const [key, word] of forms) database.run("INSERT OR IGNORE INTO forms VALUES (?, ?)", key, word);
      const insert = database.statement("INSERT INTO search (rowid, words) VALUES (?, ?)");
      for (const { rowId, words } of documents) insert.run(rowId, words);
      database.run("DELETE FROM changed WHERE turn <= ?", next.turn);
      meta.set(STATE, next);
      this.#newWords.clear();
    });
    return rows.length;
  }

  /** As one JSON text, which is twice as quick as the driver's row objects. */
  #read(source: string, turn: string, after: number): Row[] {
    const { rows } = this.#archive.database.get<{ rows: string }>(
      `SELECT json_group_array(json_object('turn', turn, 'seq', seq, 'chat', chat, 'time', time, 'sender', sender,
         'text', text, 'extra', extra, 'transcript', transcript)) AS rows
       FROM (SELECT ${turn} AS turn, m.* FROM ${source} LIMIT ${BATCH})`,
      after,
    )!;
    return JSON.parse(rows);
  }

  #currentState(): IndexState {
    const read = () => this.#archive.meta.get<IndexState>(STATE);
    if (read()?.version !== INDEX_VERSION) resetIndex(this.#archive);
    const state = read()!;
    const lostBatch = this.#newWords.size > 0;
    if (lostBatch || state.generation !== this.#generation || this.#known.size > MOST_REMEMBERED_WORDS) {
      this.#known = new Map();
      this.#newWords = new Set();
      this.#generation = state.generation;
    }
    return state;
  }

  #document(row: Row): string {
    const message = contentOf(row);
    const parts = [tokens.any, tokens.chat(row.chat)];
    if (row.sender !== null) parts.push(tokens.sender(row.sender));
    if (row.turn !== null || message.forwarded) parts.push(tokens.loose);
    for (const feature of featuresOf(message)) parts.push(tokens.feature(feature));
    const plain = row.extra === null && row.transcript === null && findCodes(message.text).length === 0;
    for (const passage of passagesOf(message, plain ? message : withoutCodes(message))) {
      if (passage.text === passage.masked) {
        for (const word of splitWords(passage.text)) parts.push(this.#learn(word));
      } else {
        for (const word of findWords(passage.text)) {
          parts.push(isMasked(passage, word) ? tokens.code(word.folded) : this.#learn(word.folded));
        }
      }
    }
    return parts.join(" ");
  }

  #learn(word: string): string {
    let folded = this.#known.get(word);
    if (folded === undefined) {
      this.#known.set(word, folded = fold(word));
      this.#newWords.add(folded);
    }
    return folded;
  }
}
