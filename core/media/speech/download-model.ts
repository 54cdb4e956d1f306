import { createHash } from "node:crypto";
import { constants, createReadStream, existsSync, statSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { MaxError, systemCode } from "../../errors.ts";
import type { Progress } from "../../files.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../../profile/private-files.ts";
import { download } from "../download.ts";
import type { Transfer } from "../exchange.ts";
import { type ModelFile, modelSize, type SpeechModel } from "./models.ts";

export interface ModelTransfer extends Pick<Transfer, "network" | "signal"> {
  progress?(progress: Progress): void;
}

const RESUME = "Run the same command again: it goes on from where it stopped.";

const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

async function matches(path: string, { size, sha256 }: ModelFile, signal?: AbortSignal): Promise<boolean> {
  if (sizeOf(path) !== size) return false;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex") === sha256;
}

/** Writes by position, so a host that ignores the range, or a second download at once, leaves the same bytes. */
async function fetchRest(url: string, path: string, size: number, transfer: Transfer): Promise<void> {
  const held = sizeOf(path);
  if (held >= size) return;
  const headers: Record<string, string> = held > 0 ? { range: `bytes=${held}-` } : {};
  const options = { ...transfer, headers, maxBytes: size, onProgress: undefined };
  await download(url, options, async ({ partial, bytes }) => {
    const handle = await open(path, constants.O_WRONLY | constants.O_CREAT, PRIVATE_FILE);
    try {
      let position = partial ? held : 0;
      for await (const chunk of bytes) {
        for (let done = 0; done < chunk.length;) {
          done += (await handle.write(chunk, done, chunk.length - done, position + done)).bytesWritten;
        }
        transfer.onProgress?.(position += chunk.length, size);
      }
    } finally {
      await handle.close();
    }
  });
}

function wrongContent({ name }: ModelFile): MaxError {
  return new MaxError("invalid_response", `${name} did not arrive as it was published, so it was thrown away.`, {
    hint: "Try again. A proxy or a hotel's login page may have changed it on the way.",
  });
}

async function fetchFile(source: string, file: ModelFile, folder: string, transfer: Transfer): Promise<void> {
  const path = join(folder, file.name);
  if (await matches(path, file, transfer.signal)) return;
  await rm(path, { force: true });
  const draft = `${path}.part`;
  await fetchRest(source + file.name, draft, file.size, transfer).catch((error) => {
    if (!(error instanceof MaxError)) throw error;
    if (error.code === "validation_error") throw wrongContent(file);
    throw error.code === "permission_error" || !existsSync(draft) ? error : error.with({ hint: RESUME });
  });
  try {
    if (await matches(draft, file, transfer.signal)) return await rename(draft, path);
    await rm(draft, { force: true });
    throw wrongContent(file);
  } catch (error) {
    // Another download may have finished the file meanwhile.
    if (!existsSync(path)) throw error;
  }
}

/** Fetches what is missing or damaged. What an interrupted run fetched is kept. */
export async function downloadModel(model: SpeechModel, folder: string, transfer: ModelTransfer): Promise<void> {
  const total = modelSize(model);
  let finished = 0;
  const onProgress = (done: number) =>
    transfer.progress?.({ label: "Downloading", done: finished + done, total, unit: "bytes" });
  try {
    makePrivateFolder(folder);
    for (const file of Object.values(model.files)) {
      await fetchFile(model.source, file, folder, { ...transfer, onProgress });
      finished += file.size;
    }
  } catch (error) {
    if (error instanceof MaxError || transfer.signal?.aborted || !systemCode(error)) throw error;
    throw new MaxError("configuration_error", `The model cannot be saved in ${folder} (${systemCode(error)}).`, {
      hint: "Check the folder and the disk's free space, or point MAX_CACHE_DIR elsewhere.",
    });
  }
}
