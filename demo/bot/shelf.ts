import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makePrivateFolder, PRIVATE_FILE } from "../../core/profile/private-files.ts";

/** The bytes of uploads, by token. */
export interface FileShelf {
  append(token: string, bytes: Uint8Array): void;
  read(token: string): Buffer;
}

export function shelfInMemory(): FileShelf {
  const pieces = new Map<string, Uint8Array[]>();
  return {
    append: (token, bytes) => void pieces.set(token, [...pieces.get(token) ?? [], bytes]),
    read: (token) => Buffer.concat(pieces.get(token) ?? []),
  };
}

export function shelfIn(folder: string): FileShelf {
  return {
    append(token, bytes) {
      makePrivateFolder(folder);
      appendFileSync(join(folder, token), bytes, { mode: PRIVATE_FILE });
    },
    read: (token) => readFileSync(join(folder, token)),
  };
}
