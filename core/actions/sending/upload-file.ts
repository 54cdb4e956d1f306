/** The account's uploads: a slot over the socket, then the bytes to its address. */
import { MaxError } from "../../errors.ts";
import type { InputFile } from "../../files.ts";
import { extensionFor } from "../../media/kind.ts";
import { byteProgress } from "../../media/progress.ts";
import { upload, type UploadOptions } from "../../media/upload.ts";
import { whenReady } from "../../media/when-ready.ts";
import type { Permit } from "../../policy/permit.ts";
import { fileSlot, photoSlot, videoSlot, voiceSlot } from "../../protocol/operations/media.ts";
import type { OutgoingAttachment } from "../../protocol/operations/messages.ts";
import { asFields, asString, type Fields, required } from "../../protocol/values.ts";
import { WEB_ORIGIN } from "../../protocol/web-client.ts";
import { fileHosts } from "../attachments/file-hosts.ts";
import { type AccountContext, online } from "../context.ts";
import type { PreparedFile } from "./prepare-files.ts";

const LARGE_BYTES = 10 * 2 ** 20;

/** The answer may be empty or XML. */
function fieldsOf(answer: string): Fields {
  try {
    return asFields(JSON.parse(answer)) ?? {};
  } catch {
    return {};
  }
}

async function post(
  context: AccountContext,
  url: string,
  file: InputFile,
  how: Pick<UploadOptions, "form" | "headers">,
) {
  const { network, headers } = fileHosts(context);
  const answer = fieldsOf(
    await upload(url, file, {
      network,
      form: how.form,
      headers: { ...headers, origin: WEB_ORIGIN, ...how.headers },
      signal: context.signal,
      onProgress: byteProgress("Uploading", context.progress),
    }),
  );
  // A refusal comes with HTTP 200.
  if (!answer.error_code && !answer.error) return answer;
  const codes = [answer.error_code, answer.error_data, answer.error].map((code) => asString(code) ?? "");
  throw new MaxError("provider_error", "MAX refused the upload, so nothing was sent.", {
    hint: "Check that the file opens, or send it with --file and --as-file.",
    providerCode: codes.find((code) => /^[A-Z_]{1,60}$/.test(code)),
  });
}

/** Returns the photo's token. `profile` is for the account's own picture. */
export async function uploadPhoto(
  context: AccountContext,
  permit: Permit,
  { file, mediaType }: PreparedFile & { kind: "photo" },
  { profile = false } = {},
): Promise<string> {
  const { url } = await online(context).write(permit, photoSlot, { profile }, context);
  const unnamed = { name: `image.${extensionFor(mediaType)}`, size: file.size, stream: () => file.stream() };
  const { photos } = await post(context, url, unnamed, { form: { field: "file", mediaType } });
  return required(asString(asFields(Object.values(asFields(photos) ?? {})[0])?.token), "the photo's token");
}

function rawHeaders({ name, size }: InputFile, rangeUnit: "" | "bytes "): Record<string, string> {
  // The name stands without quotes, so the brackets that encodeURIComponent leaves must go too.
  const encoded = encodeURIComponent(Buffer.from(name).toString())
    .replace(/['()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  return {
    "content-disposition": `attachment; filename=${encoded}`,
    "content-range": `${rangeUnit}0-${size - 1}/${size}`,
  };
}

async function uploadOne(context: AccountContext, permit: Permit, prepared: PreparedFile): Promise<OutgoingAttachment> {
  const link = online(context);
  const { kind, file } = prepared;
  if (kind === "photo") return { kind, token: await uploadPhoto(context, permit, prepared) };
  if (kind === "file") {
    const { url, id } = await link.write(permit, fileSlot, undefined, context);
    await post(context, url, file, { headers: rawHeaders(file, "") });
    return { kind, id };
  }
  const { url, id, token } = await link.write(permit, kind === "voice" ? voiceSlot : videoSlot, undefined, context);
  await post(context, url, file, { headers: rawHeaders(file, "bytes ") });
  return kind === "voice" ? { kind, id, token, ...prepared.shape } : { kind, id, token };
}

/** Uploads each file once, and sends when MAX has processed them. */
export async function sendWithFiles<Result>(
  context: AccountContext,
  permit: Permit,
  files: readonly PreparedFile[],
  send: (attachments: OutgoingAttachment[]) => Promise<Result>,
): Promise<Result> {
  const attachments: OutgoingAttachment[] = [];
  for (const file of files) attachments.push(await uploadOne(context, permit, file));
  const forMs = files.some(({ file }) => file.size > LARGE_BYTES) ? 60_000 : 30_000;
  return await whenReady(() => send(attachments), { signal: context.signal, forMs, pauseMs: 1000 });
}
