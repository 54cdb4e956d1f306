import { badInput } from "../../errors.ts";
import type { InputFile } from "../../files.ts";
import type { InputOf } from "../../input/fields.ts";
import { mediaKind } from "../../media/kind.ts";
import { measureVoice, type VoiceShape } from "../../media/voice.ts";
import type { Limits } from "../../protocol/limits.ts";
import type { SEND_INPUT } from "./declarations.ts";

export type PreparedFile =
  | { kind: "photo"; file: InputFile; mediaType: string }
  | { kind: "video" | "file"; file: InputFile }
  | { kind: "voice"; file: InputFile; shape: VoiceShape };

/** MAX's own limit is unknown; its bots may send 12. */
const ALBUM_SIZE = 10;

async function prepare(file: InputFile, asFile: boolean | undefined, limits: Limits): Promise<PreparedFile> {
  if (file.size > limits.fileBytes) {
    throw badInput(`${file.name} has ${file.size} bytes, and MAX takes ${limits.fileBytes}.`, "Send it in pieces.");
  }
  const refused = limits.refusedExtensions.find((type) => file.name.toLowerCase().endsWith(`.${type.toLowerCase()}`));
  if (refused) throw badInput(`MAX does not take .${refused} files.`, `Pack ${file.name} into an archive.`);
  return asFile ? { kind: "file", file } : { ...await mediaKind(file), file };
}

/** Checks the files and groups them by message, in order. Only photos can share one. */
export async function prepareFiles(input: InputOf<typeof SEND_INPUT>, limits: Limits): Promise<PreparedFile[][]> {
  const { voice, file: files = [], asFile } = input;
  if (voice) return [[{ kind: "voice", file: voice, shape: await measureVoice(voice, limits.voiceSeconds) }]];
  const groups: PreparedFile[][] = [];
  for (const file of files) {
    const prepared = await prepare(file, asFile, limits);
    const last = groups.at(-1);
    if (prepared.kind === "photo" && last?.[0]?.kind === "photo" && last.length < ALBUM_SIZE) last.push(prepared);
    else groups.push([prepared]);
  }
  return groups;
}

/** A picture for a profile or a group, checked before anything is written. */
export async function preparePhoto(file: InputFile): Promise<PreparedFile & { kind: "photo" }> {
  const { kind, mediaType } = await mediaKind(file);
  if (kind === "photo") return { kind, file, mediaType };
  throw badInput(`${file.name} is not a JPEG, PNG, WebP or GIF picture.`, "Convert it to one of those.");
}
