/** `store fetch` for an account or a bot: the order of chats, the pace, progress and the report. */
import { isTurnedDown, MaxError } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import type { ChatRecord } from "../../model.ts";
import { fillChat, type HistorySource } from "../../store/fill.ts";
import { holesOf } from "../../store/holes.ts";
import { sleep, unlessAborted } from "../../waiting.ts";
import type { ArchiveContext } from "../context.ts";
import type { List } from "../list.ts";
import type { FETCH_INPUT } from "./declarations.ts";
import { indexAside } from "./index-aside.ts";
import { periodOf } from "./spans.ts";
import { type ChatStatus, chatStatus } from "./status.ts";

/** A chat that has taken this many pages is worth one more request, to learn where it starts. */
const PAGES_BEFORE_ESTIMATE = 5;
const INDEX_EVERY_PAGES = 200;

interface Tally {
  added: number;
  edited: number;
  deleted: number;
  /** Why MAX would not give this chat's history. */
  refused?: string;
}

export type FetchedChat = ChatStatus & Tally;

type Input = InputOf<typeof FETCH_INPUT> & { pause: number };

class Fetch {
  readonly #context: ArchiveContext;
  readonly #input: Input;
  readonly #source: HistorySource;
  readonly #chatCount: number;
  readonly #began = performance.now();
  #chatsDone = 0;
  #pages = 0;
  #added = 0;

  constructor(context: ArchiveContext, input: Input, source: HistorySource, chatCount: number) {
    this.#context = context;
    this.#input = input;
    this.#source = source;
    this.#chatCount = chatCount;
  }

  async chat(chatId: string): Promise<Tally> {
    const { archive, signal } = this.#context;
    const { sinceTime: since, limit, recheck, pause } = this.#input;
    const tally: Tally = { added: 0, edited: 0, deleted: 0 };
    let pages = 0;
    let firstTime = Infinity;
    let start: number | undefined;
    const beforePage = async (time: number) => {
      if (++pages === 2) firstTime = time;
      if (pages === PAGES_BEFORE_ESTIMATE) start = Math.max(since ?? 0, await this.#source.startOf?.(chatId) ?? NaN);
      // The rest of the chat is taken to be as busy as the part just read.
      const byTime = start ? (pages - 2) * Math.max(0, time - start) / (firstTime - time) : Infinity;
      const pagesLeft = Math.min(byTime, limit && tally.added ? (pages - 1) * (limit / tally.added - 1) : Infinity);
      this.#report(pagesLeft === Infinity ? undefined : pagesLeft + 1);
      if (this.#pages++ > 0) await (this.#source.rest?.(pause) ?? sleep(pause, signal));
      signal.throwIfAborted();
      if (this.#pages % INDEX_EVERY_PAGES === 0) void indexAside(this.#context);
    };
    try {
      await fillChat(archive, this.#source, chatId, {
        since,
        limit,
        recheck,
        beforePage,
        onChanges: ({ added, edited, deletedIds }) => {
          this.#added += added.length;
          tally.added += added.length;
          tally.edited += edited.length;
          tally.deleted += deletedIds.length;
        },
      });
    } catch (error) {
      if (!(error instanceof MaxError)) throw error;
      if (!this.#input.all || !isTurnedDown(error)) {
        throw error.with({
          hint: `${error.details.hint ?? ""} What was fetched is kept: the same command goes on.`.trim(),
        });
      }
      tally.refused = error.message;
    }
    this.#chatsDone++;
    return tally;
  }

  /** Chats yet to come are taken to be as long as those before. */
  #report(pagesLeft: number | undefined): void {
    const [done, count] = [this.#chatsDone, this.#chatCount];
    const perChat = (this.#pages + (pagesLeft ?? 1)) / (done + 1);
    const pages = (pagesLeft ?? 1) + perChat * (count - done - 1);
    const secondsPerPage = Math.max(this.#input.pause, (performance.now() - this.#began) / (this.#pages || 1)) / 1000;
    this.#context.progress({
      label: count === 1 ? "Fetching" : `Fetching chat ${done + 1} of ${count}`,
      done: this.#added,
      unit: "messages",
      secondsLeft: pagesLeft === undefined && done === 0 ? undefined : pages * secondsPerPage,
    });
  }
}

/** `hasMore` says that some chat still has a hole in the period asked for. */
export async function fetchChats(
  context: ArchiveContext,
  input: Input,
  chats: readonly ChatRecord[],
  source: HistorySource,
): Promise<List<FetchedChat>> {
  const { archive } = context;
  const current = (chat: ChatRecord) => archive.chats.get(chat.id) ?? chat;
  const lacks = (chat: ChatRecord) => holesOf(current(chat), archive.coverage.of(chat.id), periodOf(input)).length > 0;
  const fetch = new Fetch(context, input, source, chats.length);
  const tallies = new Map<string, Tally>();
  // Holes first, so that a run that was cut short goes on at once. Whole chats only have their end read again.
  for (const { id } of [...chats.filter(lacks), ...chats.filter((chat) => !lacks(chat))]) {
    tallies.set(id, await fetch.chat(id));
  }
  await unlessAborted(indexAside(context), context.signal);
  return {
    items: chats.map((chat) => ({
      ...chatStatus(context, current(chat)),
      ...tallies.get(chat.id)!,
    })),
    hasMore: chats.some(lacks),
  };
}
