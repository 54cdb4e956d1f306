/** What a change to the account's profile and a change to a group's have in common. */
import type { InputFile } from "../../files.ts";
import { kebabCase } from "../../input/fields.ts";
import type { Permit } from "../../policy/permit.ts";
import type { AccountContext } from "../context.ts";

/** The texts that are being set, as a step's details. */
export function givenTexts(texts: Record<string, string | undefined>): Record<string, string> {
  const given = Object.entries(texts).filter(([, text]) => text !== undefined);
  return Object.fromEntries(given.map(([name, text]) => [kebabCase(name), text || "(removed)"]));
}

/** Checks a picture now. Its upload waits for the permit, and gives the token by which MAX knows it. */
export async function planPhoto(context: AccountContext, file: InputFile, use: { profile: boolean }) {
  const photo = await (await import("../sending/prepare-files.ts")).preparePhoto(file);
  return {
    attachments: [{ kind: "photo", name: file.name, size: file.size }],
    upload: async (permit: Permit) =>
      (await import("../sending/upload-file.ts")).uploadPhoto(context, permit, photo, use),
  };
}
