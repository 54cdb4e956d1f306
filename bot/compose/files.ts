/** Which of the four kinds of upload a file is, and which files may share a message. */
import { badInput } from "../../core/errors.ts";
import type { InputFile } from "../../core/files.ts";
import { mediaKind } from "../../core/media/kind.ts";

export interface Upload {
  type: "image" | "video" | "audio" | "file";
  file: InputFile;
  mediaType: string;
}

const MB = 1_000_000;
const LARGEST = { image: 50 * MB, video: 250 * MB, audio: 256 * MB, file: 4 * 2 ** 30 };
const ALBUM_SIZE = 12;

async function typeOf(file: InputFile): Promise<Omit<Upload, "file">> {
  const { kind, mediaType } = await mediaKind(file);
  if (kind === "video") return { type: "video", mediaType };
  // WebP is not among the Bot API's picture formats.
  if (kind === "photo") return { type: mediaType === "image/webp" ? "file" : "image", mediaType };
  if (/\.(tiff?|bmp|heic)$/i.test(file.name)) return { type: "image", mediaType };
  return { type: /\.(mp3|wav|m4a|ogg|opus)$/i.test(file.name) ? "audio" : "file", mediaType };
}

async function prepare(file: InputFile, asFile: boolean): Promise<Upload> {
  if (file.size === 0) throw badInput(`${file.name} is empty.`, "Check that it is the file you meant.");
  if (file.size > LARGEST.file) throw badInput(`${file.name} is over MAX's limit of 4 GB.`, "Send it in pieces.");
  const { type, mediaType } = await typeOf(file);
  return { file, mediaType, type: asFile || file.size > LARGEST[type] ? "file" : type };
}

/** The files of each message, in order. Only pictures and videos can share one. */
export async function groupFiles(files: readonly InputFile[], asFile = false): Promise<Upload[][]> {
  const inAlbum = ({ type }: Upload) => type === "image" || type === "video";
  const groups: Upload[][] = [];
  for (const file of files) {
    const upload = await prepare(file, asFile);
    const last = groups.at(-1);
    if (last?.every(inAlbum) && inAlbum(upload) && last.length < ALBUM_SIZE) last.push(upload);
    else groups.push([upload]);
  }
  return groups;
}
