/** What happens in the account, for whoever watches. By the time it is told, the archive has it. */
import { MaxError } from "../errors.ts";
import type { MessageRecord } from "../model.ts";
import type { PushEvent } from "../protocol/events.ts";
import type { Archive } from "../store/archive.ts";
import { onAbort } from "../waiting.ts";

export type LiveEvent = Exclude<PushEvent, { type: "person" | "config" | "stale" }> | {
  type: "connection";
  up: boolean;
};

/** A reader this far behind has its messages read back from the archive, so that waiting takes little memory. */
const WHOLE_IN_QUEUE = 1000;
const LONGEST_QUEUE = 250_000;
const REMEMBERED_MESSAGES = 10_000;

type Queued = LiveEvent | [chatId: string, messageId: string, edited: boolean];

interface Reader {
  queue: Queued[];
  wake?: () => void;
  failure?: unknown;
}

export class LiveEvents {
  readonly #readers = new Set<Reader>();
  /** MAX may push a message again on a new connection, and catching up may find one that was pushed. */
  #told = [new Set<string>(), new Set<string>()] as const;

  get readers(): number {
    return this.#readers.size;
  }

  /** Events from this moment on, until `signal` aborts or the link fails for good. */
  subscribe(archive: Archive, signal: AbortSignal): AsyncGenerator<LiveEvent> {
    const reader: Reader = { queue: [] };
    this.#readers.add(reader);
    const stopListening = onAbort(signal, () => this.#fail(reader, signal.reason));
    return readQueue(reader, archive, signal, () => {
      stopListening();
      this.#readers.delete(reader);
    });
  }

  tell(event: LiveEvent): void {
    if (this.#readers.size === 0) return;
    if (event.type === "message" && !event.edited && !this.#isNews(event.message)) return;
    for (const reader of this.#readers) {
      const brief = event.type === "message" && reader.queue.length >= WHOLE_IN_QUEUE;
      if (reader.queue.push(brief ? [event.message.chatId, event.message.id, event.edited] : event) > LONGEST_QUEUE) {
        this.#fail(
          reader,
          new MaxError("timeout", "The reader of these events has fallen too far behind.", {
            hint: "Every message is in the archive: `max review --since-time <time>` shows them.",
          }),
        );
      }
      reader.wake?.();
    }
  }

  /** Ends every subscription with `reason`, after what each has queued. */
  fail(reason: unknown): void {
    for (const reader of this.#readers) this.#fail(reader, reason);
  }

  #fail(reader: Reader, reason: unknown): void {
    this.#readers.delete(reader);
    reader.failure ??= reason;
    reader.wake?.();
  }

  #isNews({ chatId, id }: MessageRecord): boolean {
    const key = `${chatId} ${id}`;
    if (this.#told.some((keys) => keys.has(key))) return false;
    if (this.#told[0].add(key).size >= REMEMBERED_MESSAGES) this.#told = [new Set(), this.#told[0]];
    return true;
  }
}

async function* readQueue(
  reader: Reader,
  archive: Archive,
  signal: AbortSignal,
  leave: () => void,
): AsyncGenerator<LiveEvent> {
  try {
    for (;;) {
      for (const queued of reader.queue.splice(0)) {
        signal.throwIfAborted();
        if (!Array.isArray(queued)) {
          yield queued;
          continue;
        }
        const message = archive.messages.get(queued[0], queued[1]);
        if (message) yield { type: "message", message, edited: queued[2] };
      }
      if (reader.queue.length > 0) continue;
      if (reader.failure) throw reader.failure;
      await new Promise<void>((wake) => reader.wake = wake);
    }
  } finally {
    leave();
  }
}
