import { requirePhone } from "../../contacts/phone.ts";
import { notFound, toMaxError } from "../../errors.ts";
import { lookUpPhone } from "../../protocol/operations/contacts.ts";
import { type AccountContext, online } from "../context.ts";
import { type PersonDetails, personDetails } from "./list.ts";

export async function lookUp(context: AccountContext, input: { phone: string }): Promise<PersonDetails> {
  const person = await online(context).read(lookUpPhone, { phone: requirePhone(input.phone) }, context)
    .catch((error) => toMaxError(error).code === "not_found" ? undefined : Promise.reject(error));
  if (!person) {
    throw notFound("MAX shows nobody with that number.", "They may have no account, or may not let it be found.");
  }
  context.archive.people.put([person]);
  return personDetails(context, context.archive.people.get(person.id)!);
}
