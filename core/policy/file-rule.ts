import { constants } from "node:fs";
import { type FileHandle, open, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { badInput, MaxError, notFound, systemCode } from "../errors.ts";
import type { InputFile } from "../files.ts";

export interface FileRule {
  /** Lifts the rule on paths. What is not a regular file stays refused. */
  allowAnyFile?: boolean;
  /** Where `max` keeps its settings, state and cache. */
  ownFolders: string[];
}

export type OpenedFile = InputFile & { close(): Promise<void> };

const CHUNK_BYTES = 1024 * 1024;
/** Their entries pass for regular files, but are a view of the kernel and of running processes. */
const KERNEL_FOLDERS = ["/proc", "/sys"];

/** Opens a file to send or import, unless it lies where keys are kept. Its bytes come from the handle that was checked. */
export async function openInputFile(path: string, rule: FileRule): Promise<OpenedFile> {
  let handle: FileHandle | undefined;
  try {
    const real = await realpath(path);
    const hint =
      "If you do mean this file, copy it to an ordinary folder, or add --allow-any-file on the command line.";
    if (!rule.allowAnyFile) await checkPlace(path, real, rule.ownFolders, hint);
    if (!(await stat(real)).isFile() || KERNEL_FOLDERS.some((folder) => isInside(real, folder))) throw notRegular(path);
    // Without O_NONBLOCK, a FIFO swapped in since the check would hold the open for ever.
    handle = await open(real, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    const opened = await handle.stat();
    const named = await realpath(real) === real ? await stat(real) : undefined;
    if (!opened.isFile() || opened.ino !== named?.ino || opened.dev !== named.dev) throw changed(path);
    return inputFile(handle, path, opened.size);
  } catch (error) {
    await handle?.close();
    throw explain(error, path);
  }
}

/** An agent saves strangers' files under strangers' names, so none may become a key or a setting. */
export async function checkDestination(path: string, ownFolders: string[]): Promise<void> {
  await checkPlace(path, await realPlace(resolve(path)), ownFolders, "Give --output an ordinary folder.");
}

/** The real path of something that need not exist yet. */
function realPlace(path: string): Promise<string> {
  const [parent, name] = [dirname(path), basename(path)];
  return realpath(path).catch(async () => parent === path ? path : join(await realPlace(parent), name));
}

async function checkPlace(path: string, real: string, ownFolders: string[], hint: string): Promise<void> {
  const liesIn = async (folder: string) => isInside(real + sep, await realPlace(resolve(folder)));
  const refuse = (reason: string) => new MaxError("permission_error", `${path} ${reason}.`, { hint });
  for (const folder of ownFolders) if (await liesIn(folder)) throw refuse("is one of max's own files");
  const hidden = real.split(sep).some((part) => part.startsWith(".") || part.toLowerCase() === "appdata");
  if (hidden || await liesIn(join(homedir(), "Library"))) {
    throw refuse("is hidden or lies in a hidden folder, where keys and passwords are kept");
  }
}

/** Case is ignored, since most disks outside Linux ignore it. */
function isInside(path: string, folder: string): boolean {
  return path.toLowerCase().startsWith(join(folder, sep).toLowerCase());
}

function inputFile(handle: FileHandle, path: string, size: number): OpenedFile {
  async function readAt(position: number): Promise<Uint8Array> {
    const buffer = Buffer.allocUnsafeSlow(Math.min(CHUNK_BYTES, size - position));
    const { bytesRead } = await handle.read(buffer, 0, buffer.length, position);
    if (bytesRead === 0) throw changed(path);
    return buffer.subarray(0, bytesRead);
  }
  return {
    name: basename(path),
    size,
    async *stream() {
      for (let position = 0; position < size;) {
        const chunk = await readAt(position);
        position += chunk.length;
        yield chunk;
      }
    },
    close: () => handle.close(),
  };
}

function notRegular(path: string): MaxError {
  return new MaxError("permission_error", `${path} is not a regular file.`, {
    hint: "Name one file. Pack a folder into an archive, and save the output of a pipe or device to a file first.",
  });
}

function changed(path: string): MaxError {
  return badInput(`${path} changed while it was being read.`, "Wait until it is written, then try again.");
}

function explain(error: unknown, path: string): unknown {
  const code = systemCode(error);
  if (error instanceof MaxError || code === undefined) return error;
  if (code === "ENOENT" || code === "ENOTDIR") return notFound(`There is no file ${path}.`, "Check the path.");
  return badInput(`${path} cannot be read (${code}).`, "Check the path and the file's permissions.");
}
