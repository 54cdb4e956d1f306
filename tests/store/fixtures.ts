import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import type { MessageRecord } from "../../core/model.ts";
import { Archive, type ArchiveOptions } from "../../core/store/archive.ts";
import { searchArchive, type SearchOptions } from "../../core/store/search/search.ts";

const folder = mkdtempSync(join(tmpdir(), "max-store-"));
const opened: Archive[] = [];
after(() => {
  for (const archive of opened) archive.close();
  rmSync(folder, { recursive: true, force: true });
});

export const START = 1_790_000_000_000;

export function openArchive(options?: ArchiveOptions, path = join(folder, `${opened.length}.db`)): Archive {
  const archive = new Archive(path, options);
  opened.push(archive);
  return archive;
}

/** Message number `n` of chat 1, a minute after the one before. */
export function message(n: number, text: string, more: Partial<MessageRecord> = {}): MessageRecord {
  return { id: `m${n}`, chatId: "1", time: START + n * 60_000, senderId: "7", text, attachments: [], ...more };
}

export function archiveOf(...texts: string[]): Archive {
  const archive = openArchive();
  archive.messages.put(texts.map((text, n) => message(n, text)));
  return archive;
}

export function search(archive: Archive, query: string, options: Partial<SearchOptions> = {}) {
  return searchArchive(archive, query, { limit: 100, excludeChats: [], maskCodes: false, ...options });
}

/** The texts that a search finds, oldest first. */
export function found(archive: Archive, query: string, options?: Partial<SearchOptions>): string[] {
  return search(archive, query, options).messages.map(({ text }) => text).reverse();
}
