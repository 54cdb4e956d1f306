import type { IncomingHttpHeaders } from "node:http";
import { type Call, invalid, refuse, type Route } from "./call.ts";
import { type Json, OWN_ORIGIN, type Upload, userOf } from "./state.ts";

const VIDEO = { width: 640, height: 360, duration: 12 };
const isStream = (type: string) => type === "video" || type === "audio";
const linkTo = (token: string) => `${OWN_ORIGIN}/files/${token}`;

export const uploadRoutes: Route[] = [{
  id: "getUploadUrl",
  call: "POST /uploads",
  query: { "type!": /^(image|video|audio|file)$/ },
  answer({ state, args, readings }) {
    const type = args.type!;
    const token = `${type}-${++state.counter}`;
    state.uploads[token] = { type, size: 0, notReady: readings.notReady };
    return { url: `${OWN_ORIGIN}/upload/${token}`, token: isStream(type) ? token : undefined };
  },
}, {
  id: "getVideoAttachmentDetails",
  call: "GET /videos/{videoToken}",
  answer({ state, args }) {
    const token = args.videoToken!;
    if (state.uploads[token]?.type !== "video") refuse(404, "not.found", "No such video");
    return { token, urls: { mp4_360: linkTo(token), hls: `${linkTo(token)}.m3u8` }, ...VIDEO };
  },
}];

/** Takes a file as multipart, or a piece of it by `Content-Range`. Video and audio are answered in XML. */
export async function takeUpload(
  { state, shelf }: Pick<Call, "state" | "shelf">,
  token: string,
  headers: IncomingHttpHeaders,
  bytes: Buffer<ArrayBuffer>,
): Promise<Json | string> {
  const upload = state.uploads[token];
  if (!upload || upload.name !== undefined) refuse(404, "not.found", "An upload address takes one file");
  if (headers.authorization) invalid("The upload host was given the bot's token");
  const type = headers["content-type"] ?? "";
  if (type.startsWith("multipart/form-data")) {
    const file = (await new Response(bytes, { headers: { "content-type": type } }).formData()).get("data");
    if (!file || typeof file === "string") invalid("The field data must hold a file");
    shelf.append(token, new Uint8Array(await file.arrayBuffer()));
    Object.assign(upload, { name: file.name, size: file.size });
  } else {
    const [, start, total] = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers["content-range"] ?? "") ?? [];
    if (Number(start) !== upload.size) invalid("Content-Range does not continue the file");
    shelf.append(token, bytes);
    if ((upload.size += bytes.length) === Number(total)) upload.name = String(headers["x-file-name"] ?? token);
  }
  if (isStream(upload.type)) return '<?xml version="1.0" encoding="UTF-8" standalone="no"?><retval>1</retval>';
  return upload.type === "image" ? { photos: { [btoa(token)]: { token } } } : { token };
}

function finished({ state }: Call, type: unknown, token: string): Upload {
  const upload = state.uploads[token];
  if (!upload || upload.type !== type) invalid(`Unknown ${type} token`);
  if (upload.name === undefined || upload.notReady-- > 0) {
    refuse(400, "attachment.not.ready", "Key: errors.process.attachment.file.not.processed");
  }
  return upload;
}

function attach(call: Call, request: Json): Json {
  const { type } = request;
  const payload = (request.payload ?? {}) as Json;
  const token = String(payload.token ?? Object.values((payload.photos ?? {}) as Record<string, Json>)[0]?.token);
  const media = { token, url: linkTo(token) };
  switch (type) {
    case "image": {
      if (!payload.url) finished(call, type, token);
      const photo_id = String(2n ** 60n + BigInt(++call.state.counter));
      return { type, payload: { photo_id, token, url: payload.url ?? media.url } };
    }
    case "video":
    case "audio":
      finished(call, type, token);
      return { type, payload: media, ...type === "video" && VIDEO };
    case "file": {
      const { name, size } = finished(call, type, token);
      return { type, payload: media, filename: name, size };
    }
    case "sticker":
      return { type, payload: { code: payload.code, url: linkTo("sticker") }, width: 170, height: 170 };
    case "contact": {
      const vcf_info = payload.vcf_info ?? `BEGIN:VCARD\nFN:${payload.name}\nEND:VCARD`;
      return { type, payload: { vcf_info, max_info: userOf(call.state, String(payload.contact_id)) } };
    }
    default:
      return JSON.parse(JSON.stringify(request, (_, value) => typeof value === "bigint" ? Number(value) : value));
  }
}

/** Turns what a bot asks to attach into what readers are given. */
export function attachAll(call: Call, requests: Json[]): Json[] {
  const types = requests.map(({ type }) => String(type));
  const content = types.filter((type) => type !== "inline_keyboard");
  if (types.length - content.length > 1) invalid("A message takes one keyboard");
  if (content.length > 12) invalid("A message takes 12 images and videos");
  if (content.includes("file") && content.length > 1) invalid("A file combines only with a keyboard");
  if (types.length > 1 && types.some((type) => /^(audio|sticker|contact)$/.test(type))) invalid("This goes alone");
  return requests.map((request) => attach(call, request));
}
