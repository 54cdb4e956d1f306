import { kebabCase } from "../../core/input/fields.ts";
import { type Entry, isOwnerOnly, typedFields } from "../entries.ts";
import { usageOf } from "../help.ts";
import type { Invocation } from "../invocation.ts";
import { listedEntries } from "../suites.ts";
import { yellow } from "../terminal/line.ts";
import { listTable } from "../terminal/table.ts";

interface CommandRow {
  name: string;
  mutates: boolean;
  summary: string;
  usage?: string;
  options?: string[];
  /** The words of the `allow` setting that it can need. */
  allow?: readonly string[];
  ownerOnly?: boolean;
}

function rowsOf(entry: Entry): CommandRow[] {
  const { action, area, declared } = entry;
  const name = entry.words.join(" ");
  const extension = area.extensions?.[declared.name];
  return [
    {
      name,
      mutates: action?.effect === "write",
      summary: declared.summary,
      usage: usageOf(entry),
      options: typedFields(entry).filter(([, field]) => !field.positional).map(([option]) => `--${kebabCase(option)}`),
      allow: action?.effect === "write" ? action.words.filter((word) => word !== "unnamed") : undefined,
      ownerOnly: isOwnerOnly(entry),
    },
    ...extension ? [{ name: `${name} --${kebabCase(extension.flag)}`, mutates: true, summary: extension.about }] : [],
  ];
}

export async function listCommands({ out }: Invocation): Promise<void> {
  out.show(
    { items: (await listedEntries()).flatMap(rowsOf), hasMore: false },
    listTable<CommandRow>("No commands.", [
      { title: "COMMAND", cell: ({ name }) => name },
      { title: "", cell: ({ mutates }) => mutates && yellow("writes") },
      { title: "SUMMARY", cell: ({ summary }) => summary, flexible: true },
    ]),
  );
}
