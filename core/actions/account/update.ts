import { badInput } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import { checkLength } from "../../protocol/limits.ts";
import { updateProfile } from "../../protocol/operations/account.ts";
import type { Person } from "../../view/values.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import type { UPDATE_INPUT } from "./declarations.ts";
import { givenTexts, planPhoto } from "./profile-fields.ts";
import { showAccount } from "./show.ts";

export async function updateAccount(
  context: AccountContext,
  input: InputOf<typeof UPDATE_INPUT>,
  write: Write,
): Promise<Person> {
  const link = online(context);
  const { people } = context.archive;
  const held = people.get(link.selfId);
  const asked = {
    firstName: input.firstName?.trim(),
    lastName: input.lastName?.trim(),
    description: input.description,
  };
  // MAX replaces the whole name, so the part that is not changing goes back as it is.
  const firstName = asked.firstName ?? held?.firstName;
  const lastName = asked.lastName ?? (held?.lastName || undefined);
  if (!firstName) throw badInput("MAX has not told this account's first name.", "Give it with --first-name.");
  checkLength("description", asked.description, link.limits.descriptionLength);
  const photo = input.photo && await planPhoto(context, input.photo, { profile: true });
  const step = { summary: "Change the profile", slots: 0, details: givenTexts(asked), attachments: photo?.attachments };
  await write([step], async (permit) => {
    const request = { ...asked, firstName, lastName, photoToken: await photo?.upload(permit) };
    people.put([{ id: link.selfId, ...asked }, await link.write(permit, updateProfile, request, context)]);
  });
  return showAccount(context);
}
