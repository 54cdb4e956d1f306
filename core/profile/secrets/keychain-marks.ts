import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { writePrivateFile } from "../private-files.ts";

interface KeychainMarks {
  has(entry: string): boolean;
  add(entry: string): void;
  remove(entry: string): void;
}

/** An empty file for each token put in the keychain. It tells "out of reach from here" from "never logged in". */
export function keychainMarks(credentialsPath: string): KeychainMarks {
  const pathOf = (entry: string) => join(dirname(credentialsPath), "in-keychain", `${encodeURIComponent(entry)}.mark`);
  return {
    has: (entry) => existsSync(pathOf(entry)),
    add: (entry) => writePrivateFile(pathOf(entry), ""),
    remove: (entry) => rmSync(pathOf(entry), { force: true }),
  };
}
