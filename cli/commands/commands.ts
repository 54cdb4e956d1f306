import { kebabCase } from "../../core/input/fields.ts";
import { type Entry, typedFields } from "../entries.ts";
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
  const writingFlags = Object.entries(area.extensions?.[declared.name]?.input ?? {});
  return [
    {
      name,
      mutates: action?.effect === "write",
      summary: declared.summary,
      usage: usageOf(entry),
      options: typedFields(entry).filter(([, field]) => !field.positional).map(([option]) => `--${kebabCase(option)}`),
      allow: action?.effect === "write" ? action.words : undefined,
      ownerOnly: !entry.action && !entry.declared.openToAgents,
    },
    ...writingFlags.map(([flag, { about }]) => ({
      name: `${name} --${kebabCase(flag)}`,
      mutates: true,
      summary: about,
    })),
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
