import { readContactFile } from "../../contacts/contact-file.ts";
import type { InputFile } from "../../files.ts";
import { importContacts } from "../../protocol/operations/contacts.ts";
import { maskPhone } from "../../text/names.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import type { List } from "../list.ts";

export interface ImportedRow {
  line: number;
  name: string;
  /** Masked. */
  phone: string;
  /** MAX's answer named this number. */
  found: boolean;
  personId?: string;
}

export interface Imported extends List<ImportedRow> {
  /** Lines with no phone: a title, or an address book's entry with only an e-mail address. */
  skippedLines: number[];
}

export async function importFile(
  context: AccountContext,
  { file }: { file: InputFile },
  write: Write,
): Promise<Imported> {
  const { people, linesWithoutPhone: skippedLines } = await readContactFile(file);
  const details = {
    people: people.map(({ name, phone }) => `${maskPhone(phone)} ${name}`).join("\n"),
    ...skippedLines.length > 0 && { "lines skipped, having no phone": skippedLines.join(", ") },
  };
  const [answer] = await write(
    [{ summary: "Import contacts", slots: 0, details }],
    (permit) => online(context).write(permit, importContacts, { contacts: people }, context),
  );
  context.archive.people.put(answer!.people.map((person) => ({ ...person, status: person.status ?? "contact" })));
  const items = people.map(({ line, name, phone }) => {
    const personId = answer!.people.find((person) => person.phone === phone)?.id;
    return {
      line,
      name,
      phone: maskPhone(phone),
      found: personId !== undefined || answer!.phones.includes(phone),
      personId,
    };
  });
  return { items, hasMore: false, skippedLines };
}
