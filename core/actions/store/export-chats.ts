/** `store export` for an account or a bot. It streams, a page of messages at a time. */
import { basename, dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { MaxError } from "../../errors.ts";
import type { SavedFile } from "../../files.ts";
import { finishedWith } from "../../garbage.ts";
import type { InputOf } from "../../input/fields.ts";
import type { ChatRecord, MessageRecord } from "../../model.ts";
import { holesOf } from "../../store/holes.ts";
import type { Position } from "../../store/message-row.ts";
import { cleanJson } from "../../text/clean.ts";
import type { FileSource } from "../attachments/attachments.ts";
import type { ArchiveContext } from "../context.ts";
import type { List } from "../list.ts";
import type { EXPORT_INPUT } from "./declarations.ts";
import { chatHeading, type ExportedFile, messageAsMarkdown } from "./markdown.ts";
import { fetchHint, periodOf, type Span, toSpan } from "./spans.ts";

type Input = InputOf<typeof EXPORT_INPUT>;

const PAGE = 500;
/** Roughly what is allocated between a row and its line. */
const GARBAGE_PER_MESSAGE = 4096;
const LONGEST_TITLE = 60;
/** Such a failure is one file's own. Any other would be every file's. */
const FILE_FAILURES = ["not_found", "provider_error", "invalid_response", "permission_error"];

export interface Exported extends List<SavedFile & { messages: number }> {
  /** What the archive lacks, and so the export too. */
  incomplete: { chatId: string; title: string; holes: Span[] }[];
  files?: { saved: number; failed: { chatId: string; messageId: string; reason: string }[] };
  hint?: string;
}

/** By chat and message id. */
type SavedFiles = Map<string, ExportedFile[]>;

const keyOf = ({ chatId, id }: MessageRecord) => `${chatId} ${id}`;

async function* pagesOf({ archive, signal }: ArchiveContext, chatId: string, { sinceTime, untilTime }: Input) {
  const before = untilTime === undefined ? undefined : { time: untilTime };
  let after: Position | undefined = sinceTime === undefined ? undefined : { time: sinceTime - 1 };
  for (;;) {
    signal.throwIfAborted();
    const page: MessageRecord[] = archive.messages.page(chatId, { after, before, limit: PAGE, from: "oldest" });
    yield page;
    if (page.length < PAGE) return;
    after = page.at(-1);
    await setImmediate();
  }
}

async function saveFiles(context: ArchiveContext, input: Input, chats: readonly ChatRecord[], source: FileSource) {
  const { attachmentsOf, hasBytes, saveAttachment } = await import("../attachments/attachments.ts");
  const byMessage: SavedFiles = new Map();
  const report: Required<Exported>["files"] = { saved: 0, failed: [] };
  for (const { id: chatId } of chats) {
    for await (const page of pagesOf(context, chatId, input)) {
      const carriers = page.filter(({ attachments, forwarded }) => attachments.length > 0 || forwarded);
      for (const held of carriers.flatMap((record) => attachmentsOf(context.view, record)).filter(hasBytes)) {
        try {
          const { path } = await saveAttachment(context, source, held, `files_${chatId}`);
          const file = { number: held.number, path: `${basename(dirname(path))}/${basename(path)}` };
          byMessage.set(keyOf(held.message), [...byMessage.get(keyOf(held.message)) ?? [], file]);
          report.saved++;
        } catch (error) {
          if (!(error instanceof MaxError && FILE_FAILURES.includes(error.code))) throw error;
          report.failed.push({ chatId, messageId: held.message.id, reason: error.message });
        }
      }
    }
  }
  return { byMessage, report };
}

export async function exportChats(
  context: ArchiveContext,
  input: Input,
  chats: readonly ChatRecord[],
  fileSource?: FileSource,
): Promise<Exported> {
  const { archive, view, profile } = context;
  const markdown = input.format === "markdown";
  const holes = (chat: ChatRecord) => holesOf(chat, archive.coverage.of(chat.id), periodOf(input)).map(toSpan);
  const incomplete = chats.map((chat) => ({ chatId: chat.id, title: view.title(chat), holes: holes(chat) }))
    .filter(({ holes }) => holes.length > 0);
  const files = fileSource && await saveFiles(context, input, chats, fileSource);
  let done = 0;

  async function* documentOf(group: readonly ChatRecord[]): AsyncGenerator<Uint8Array> {
    for (const chat of group) {
      const title = view.title(chat);
      if (markdown) yield Buffer.from(chatHeading(title, chat.id, holes(chat)));
      for await (const page of pagesOf(context, chat.id, input)) {
        const entries = page.map((record) => {
          const [message, saved] = [view.message(record), files?.byMessage.get(keyOf(record))];
          if (markdown) return messageAsMarkdown(message, saved);
          return `${cleanJson(Object.assign(message, { chat: title, files: saved }))}\n`;
        });
        if (entries.length > 0) yield Buffer.from(entries.join(""));
        context.progress({ label: "Exporting", done: done += page.length, unit: "messages" });
        await finishedWith(page.length * GARBAGE_PER_MESSAGE);
      }
    }
  }

  const items: Exported["items"] = [];
  for (const group of input.split ? chats.map((chat) => [chat]) : [chats]) {
    const only = input.split || !input.all ? group[0] : undefined;
    const title = only && view.title(only).replace(/[/\\]/g, " ").slice(0, LONGEST_TITLE);
    const name = `${only ? `${title} ${only.id}` : "chats"}.${markdown ? "md" : "jsonl"}`;
    const before = done;
    items.push({ ...await context.save({ name, bytes: documentOf(group) }), messages: done - before });
  }
  const scope = input.all ? "--all" : chats[0]!.id;
  const hint = incomplete.length > 0 ? fetchHint(profile, scope) : undefined;
  return { items, hasMore: false, incomplete, files: files?.report, hint };
}
