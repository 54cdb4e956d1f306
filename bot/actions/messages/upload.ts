import { MaxError } from "../../../core/errors.ts";
import { byteProgress } from "../../../core/media/progress.ts";
import { upload } from "../../../core/media/upload.ts";
import type { Permit } from "../../../core/policy/permit.ts";
import { type JsonObject, parseAnswer } from "../../api/json.ts";
import type { Upload } from "../../compose/files.ts";
import { needed, objectOf, textOf } from "../../records/fields.ts";
import { type BotContext, online } from "../context.ts";
import { fileHosts } from "./file-hosts.ts";

/** Uploads a file, and returns the attachment that sends it. */
export async function uploadFile(context: BotContext, permit: Permit, given: Upload): Promise<JsonObject> {
  const { type, file, mediaType } = given;
  const slot = await online(context).write(permit, { id: "getUploadUrl", parameters: { type } }, context);
  const text = await upload(needed(textOf(slot.url), "the upload address"), file, {
    ...fileHosts(context),
    form: { field: "data", mediaType },
    signal: context.signal,
    onProgress: byteProgress("Uploading", context.progress),
  });
  const answer = objectOf(parseAnswer(text));
  const [photo] = Object.values(objectOf(answer.photos));
  const answered = textOf(answer.token ?? objectOf(photo).token);
  // Video and sound are answered in XML, and their token came with the address.
  const isStream = type === "video" || type === "audio";
  const token = isStream ? textOf(slot.token) ?? answered : answered ?? textOf(slot.token);
  if (token !== undefined) return { type, payload: { token } };
  throw new MaxError("provider_error", `The file host gave no token for ${file.name}, so nothing was sent.`, {
    hint: "MAX refuses some extensions and formats. Try --as-file, or pack it into an archive.",
  });
}
