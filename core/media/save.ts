import { closeSync, lstatSync, openSync, rmSync, statSync, writeFileSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join, resolve, sep } from "node:path";
import { badInput, MaxError, systemCode } from "../errors.ts";
import type { FileSink, SavedFile } from "../files.ts";
import { finishedWith } from "../garbage.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../profile/private-files.ts";
import { numberedName, safeFileName } from "./file-name.ts";

/**
 * Saves files into `output` if that is a folder or ends with a slash, and otherwise under exactly that name, which must
 * be new. Nothing is overwritten: a name that is taken gets a number, as does a second file for one exact name.
 */
export function fileSink(output: string | undefined): FileSink {
  const target = resolve(output ?? ".");
  let exactNameUsed = false;
  return async (file) => {
    try {
      if (output === undefined || file.folder !== undefined || isFolder(output)) {
        const folder = file.folder === undefined ? target : join(target, safeFileName(file.folder));
        return await save(file.bytes, folder, safeFileName(file.name));
      }
      if (!exactNameUsed && lstatSync(target, { throwIfNoEntry: false })) {
        throw badInput(`${output} already exists.`, "Give --output a new name or a folder: nothing is overwritten.");
      }
      exactNameUsed = true;
      return await save(file.bytes, dirname(target), basename(target));
    } catch (error) {
      if (!(error instanceof Error && "syscall" in error)) throw error;
      throw new MaxError("validation_error", `Cannot write to ${target} (${systemCode(error)}).`, {
        hint: "Check the folder's permissions and free space, or choose another with --output.",
      });
    }
  };
}

/** For files whose number and kinds are not known beforehand: a name without an extension is a folder. */
export function downloadSink(output: string | undefined): FileSink {
  return fileSink(output && extname(output) === "" ? `${output}/` : output);
}

function isFolder(path: string): boolean {
  return path.endsWith("/") || path.endsWith(sep) || statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/** The bytes go to a draft first, so that a file under its real name is always whole. */
async function save(bytes: AsyncIterable<Uint8Array>, folder: string, name: string): Promise<SavedFile> {
  makePrivateFolder(folder);
  const draft = join(folder, `.max-${crypto.randomUUID()}.part`);
  const discard = () => rmSync(draft, { force: true });
  process.on("exit", discard);
  try {
    const size = await writeNew(draft, bytes);
    const path = await claimName(folder, name);
    await rename(draft, path);
    return { path, size };
  } finally {
    process.off("exit", discard);
    discard();
  }
}

/** Each piece is written as it comes: handing it to another thread would double the cost of a download. */
async function writeNew(path: string, bytes: AsyncIterable<Uint8Array>): Promise<number> {
  const descriptor = openSync(path, "wx", PRIVATE_FILE);
  let size = 0;
  try {
    for await (const piece of bytes) {
      writeFileSync(descriptor, piece);
      size += piece.length;
      await finishedWith(piece.length);
    }
    return size;
  } finally {
    closeSync(descriptor);
  }
}

/** Creates an empty file under the first free name. Unlike a hard link, this works on every kind of disk. */
async function claimName(folder: string, name: string): Promise<string> {
  for (let number = 1;; number++) {
    const path = join(folder, numberedName(name, number));
    try {
      await writeFile(path, "", { flag: "wx", mode: PRIVATE_FILE });
      return path;
    } catch (error) {
      if (systemCode(error) !== "EEXIST") throw error;
    }
  }
}
