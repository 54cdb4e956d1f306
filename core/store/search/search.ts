import { badInput } from "../../errors.ts";
import type { MessageRecord } from "../../model.ts";
import type { Archive } from "../archive.ts";
import type { TextRange } from "../codes.ts";
import { withoutCodes } from "../mask.ts";
import { MESSAGE_COLUMNS, type MessageRow, oldestFirst, toRecord } from "../message-row.ts";
import { queryKeys } from "../word-forms/mod.ts";
import { featuresOf, passagesOf } from "./content.ts";
import { type Filters, type Lexicon, toExpression } from "./expression.ts";
import type { Feature } from "./features.ts";
import { rowIdOf, SEQ_MASK, slotOf, tokens } from "./index-format.ts";
import { updateIndex } from "./indexer.ts";
import { inOtherLayout } from "./layout.ts";
import { Matcher } from "./matcher.ts";
import { parseQuery, type Query, withoutPrefixes } from "./query.ts";

export interface SearchOptions {
  chatId?: string;
  senderId?: string;
  /** Both included. */
  since?: number;
  until?: number;
  /** Any one of these. */
  has?: readonly Feature[];
  /** Words match only in the form typed. */
  exact?: boolean;
  limit: number;
  /** Neither their messages nor what was forwarded from them can match. */
  excludeChats: readonly string[];
  maskCodes: boolean;
}

export interface SearchResult {
  /** Newest first. */
  messages: MessageRecord[];
  hasMore: boolean;
  /** Set when the query found nothing, and these are the hits of the same keys in the other keyboard layout. */
  correctedQuery?: string;
  /** Where the query matches in any text, such as a masked one. */
  highlights(text: string): TextRange[];
}

/** Reading beats merging for a page of hits, where at least one message in this many is one. */
const READS_PER_HIT = 16;
const FIRST_READS = 150;
const MOST_HITS_BY_READING = 50;

export function searchArchive(archive: Archive, text: string, options: SearchOptions): SearchResult {
  const query = parseQuery(text);
  const filtered = options.chatId !== undefined || options.senderId !== undefined || Boolean(options.has?.length);
  const wordless = query.excluded.length === 0 && text.trim() !== "";
  if (query.required.length === 0 && (!filtered || wordless)) {
    throw badInput(
      "The query has no word to look for.",
      "Give a word, a number or an emoji. With --chat, --from or --has, the query may be empty or only -words.",
    );
  }
  updateIndex(archive);
  const result = run(archive, query, options);
  if (result.messages.length > 0) return result;

  const correctedQuery = inOtherLayout(text);
  if (correctedQuery === text.toLowerCase()) return result;
  const corrected = parseQuery(correctedQuery);
  if (corrected.required.length === 0) return result;
  const retried = run(archive, corrected, options);
  return retried.messages.length > 0 ? { ...retried, correctedQuery } : result;
}

function run(archive: Archive, query: Query, options: SearchOptions): SearchResult {
  const { limit, maskCodes, excludeChats } = options;
  const lexicon = lexiconOf(archive, options);
  const matcher = new Matcher(query, lexicon.formsOf);

  /** Checks what the index names for `asked`, newest first. Undefined when `isWorthIt` gives up. */
  function hitsAmong(asked: Query, isWorthIt = (_read: number, _hits: number) => true): MessageRecord[] | undefined {
    const hits: MessageRecord[] = [];
    let read = 0;
    let goesOn = true;
    eachCandidate(archive, toExpression(asked, filtersOf(archive, options), lexicon), options, (message) => {
      // Within a slot the index is not in order of time, so the last slot is read to its end.
      if (hits.length > limit && slotOf(message.time) < slotOf(hits.at(-1)!.time)) return false;
      const seen = withoutExcluded(message, excludeChats);
      const masked = maskCodes ? withoutExcluded(withoutCodes(message), excludeChats) : seen;
      if (passesFilters(seen, options) && matcher.matches(passagesOf(seen, masked))) hits.push(message);
      return goesOn = isWorthIt(++read, hits.length);
    });
    return goesOn ? hits : undefined;
  }

  // FTS5 merges the lists of all words with a prefix before its first hit, so a common one is found sooner without it.
  const wider = limit <= MOST_HITS_BY_READING ? withoutPrefixes(query) : undefined;
  const hits = (wider && hitsAmong(wider, (read, hits) => read < FIRST_READS + READS_PER_HIT * hits)) ??
    hitsAmong(query)!;
  return {
    messages: hits.sort((a, b) => oldestFirst(b, a)).slice(0, limit),
    hasMore: hits.length > limit,
    highlights: (text) => matcher.highlights(text),
  };
}

function eachCandidate(
  { database, messages }: Archive,
  expression: string,
  { since = -Infinity, until = Infinity }: SearchOptions,
  visit: (message: MessageRecord) => boolean,
): void {
  database.each<MessageRow & { chatId: string }>(
    `SELECT chats.id AS chatId, ${MESSAGE_COLUMNS}
     FROM search CROSS JOIN messages m ON m.seq = search.rowid & ${SEQ_MASK} CROSS JOIN chats ON chats.key = m.chat
     WHERE search MATCH ? AND search.rowid BETWEEN ? AND ? AND m.time BETWEEN ? AND ? AND ${messages.readable}
     ORDER BY search.rowid DESC`,
    [expression, rowIdOf(since, 0), rowIdOf(until, SEQ_MASK), since, until],
    (row) => visit(toRecord(row.chatId, row)),
  );
}

function lexiconOf({ database }: Archive, { exact, maskCodes }: SearchOptions): Lexicon {
  const known = new Map<string, Set<string>>();
  const stored = (word: string) =>
    database.all<{ word: string }>(
      "SELECT word FROM forms WHERE key IN (SELECT value FROM json_each(?))",
      JSON.stringify(queryKeys(word)),
    ).map((row) => row.word);
  return {
    formsOf(word, asTyped) {
      const name = asTyped ? `=${word}` : word;
      let forms = known.get(name);
      if (!forms) known.set(name, forms = new Set(exact || asTyped ? [word] : [word, ...stored(word)]));
      return forms;
    },
    inCodes: (piece) => !maskCodes && database.get("SELECT 1 FROM search WHERE search MATCH ?", piece) !== undefined,
  };
}

function filtersOf({ chats }: Archive, { chatId, senderId, has, excludeChats }: SearchOptions): Filters {
  const chatToken = (id: string) => tokens.chat(chats.keyOf(id) ?? 0);
  const required: string[][] = [];
  if (chatId !== undefined) required.push([chatToken(chatId)]);
  if (senderId !== undefined) required.push([tokens.sender(senderId)]);
  if (has?.length) required.push(has.map(tokens.feature));
  return { required, excluded: excludeChats.map(chatToken) };
}

function withoutExcluded(message: MessageRecord, excludeChats: readonly string[]): MessageRecord {
  const source = message.forwarded?.chatId;
  if (source === undefined || !excludeChats.includes(source)) return message;
  // A forward's transcript is the forwarded voice.
  return { ...message, forwarded: undefined, transcript: undefined };
}

function passesFilters(message: MessageRecord, { senderId, has }: SearchOptions): boolean {
  if (senderId !== undefined && message.senderId !== senderId) return false;
  return !has?.length || featuresOf(message).some((feature) => has.includes(feature));
}
