import type { Person } from "../../core/view/values.ts";
import { bold, dim, join, type Line, line, type Piece } from "../terminal/line.ts";
import type { Output } from "../terminal/output.ts";
import { type Column, details } from "../terminal/table.ts";

export const ID_COLUMN: Column<Person> = { title: "ID", cell: ({ id }) => dim(id), alignRight: true };

export const NAME_COLUMN: Column<Person> = {
  title: "NAME",
  cell: ({ name, username, isBot }) => join([name, username && dim(`@${username}`), isBot && dim("(bot)")]),
  flexible: true,
};

export function personText({ name, id }: Person): Line {
  return line`${bold(name)} ${dim(id)}`;
}

export function printPerson(person: Person, out: Output, more: Record<string, Piece> = {}): void {
  const { name, id, username, phone, description, isBot, status } = person;
  const standing = [isBot && "bot", status === "removed" ? "not a contact" : status].filter(Boolean).join(", ");
  out.print(
    details(out, {
      name: bold(name),
      id,
      username: username && line`@${username}`,
      phone,
      status: standing,
      ...more,
      about: description,
    }),
  );
}
