import type { InputFile } from "../files.ts";

export interface MediaKind {
  kind: "photo" | "video" | "file";
  mediaType: string;
}

const HEAD_BYTES = 16;
const PHOTOS = {
  "image/jpeg": /^\xff\xd8\xff/,
  "image/png": /^\x89PNG/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
};
const EXTENSIONS = new Map(Object.entries({
  "image/jpeg": "jpg",
  "image/png": "png",
  "image/gif": "gif",
  "image/webp": "webp",
  "video/mp4": "mp4",
  "video/quicktime": "mov",
  "video/webm": "webm",
  "video/x-matroska": "mkv",
  "audio/ogg": "ogg",
  "audio/opus": "ogg",
  "audio/mp4": "m4a",
  "audio/x-m4a": "m4a",
  "audio/mpeg": "mp3",
}));

/** A photo is known by its first bytes, a video by its extension: sound and HEIC photos share its containers. */
export async function mediaKind(file: InputFile): Promise<MediaKind> {
  const photo = photoType(await readHead(file));
  if (photo) return { kind: "photo", mediaType: photo };
  const name = file.name.toLowerCase().replace(/\.m4v$/, ".mp4");
  const video = [...EXTENSIONS].find(([type, extension]) =>
    type.startsWith("video/") && name.endsWith(`.${extension}`)
  );
  if (video) return { kind: "video", mediaType: video[0] };
  return { kind: "file", mediaType: "application/octet-stream" };
}

export function extensionFor(mediaType: string | undefined): string | undefined {
  return EXTENSIONS.get(mediaType ?? "");
}

export function photoType(bytes: Buffer): string | undefined {
  const head = bytes.toString("latin1", 0, HEAD_BYTES);
  return Object.entries(PHOTOS).find(([, signature]) => signature.test(head))?.[0];
}

async function readHead(file: InputFile): Promise<Buffer> {
  let head = Buffer.alloc(0);
  for await (const chunk of file.stream()) {
    head = Buffer.concat([head, chunk.subarray(0, HEAD_BYTES)]);
    if (head.length >= HEAD_BYTES) break;
  }
  return head;
}
