import type { Action } from "../core/actions/action.ts";
import { type Field, kebabCase, type Shape } from "../core/input/fields.ts";
import type { Area, Command, Suite } from "./command.ts";

/** Something that can be typed: an action or a command, with the words that name it. */
export type Entry =
  & { words: string[]; area: Area; suite: Suite }
  & (
    | { action: Action; declared: Action }
    | { action?: undefined; declared: Command }
  );

const made = new Map<Suite, readonly Entry[]>();

export function entriesOf(suite: Suite): readonly Entry[] {
  if (!made.has(suite)) made.set(suite, makeEntries(suite));
  return made.get(suite)!;
}

function makeEntries(suite: Suite): Entry[] {
  const wordsOf = ({ name }: { name: string }) => [...suite.prefix, ...name.split(".")];
  return suite.areas.flatMap((area): Entry[] => [
    ...(area.actions ?? []).map((action) => ({ words: wordsOf(action), area, suite, action, declared: action })),
    ...(area.commands ?? []).map((declared) => ({ words: wordsOf(declared), area, suite, declared })),
  ]);
}

export function isListed(entry: Entry): boolean {
  return entry.action !== undefined || !entry.declared.unlisted;
}

export function isOwnerOnly(entry: Entry): boolean {
  return entry.action === undefined && !entry.declared.openToAgents;
}

export const GLOBAL_OPTIONS = {
  json: { kind: "flag", about: "Print the result as JSON" },
  jsonl: { kind: "flag", about: "Print a list as one JSON value a line" },
  quiet: { kind: "flag", about: "Print no remarks or progress" },
  offline: { kind: "flag", about: "Answer from the archive alone" },
  noServe: { kind: "flag", about: "Start no background server" },
  timeout: { kind: "duration", about: "Give up after this long, such as 30s" },
  trace: { kind: "flag", about: "Print each request on stderr, without content" },
  record: { kind: "flag", about: "Keep a record of this run, without content" },
  help: { kind: "flag", about: "Show help" },
} as const satisfies Shape;

/** The options that an entry gets from the kinds of its fields and its effect, beside those it declares. */
function addedOptions({ action, declared, area }: Entry): Shape {
  const added: Record<string, Field> = {};
  const extension = area.extensions?.[declared.name];
  if (extension) added[extension.flag] = { kind: "flag", about: extension.about };
  for (const [name, field] of Object.entries(declared.input)) {
    if (field.source === "private" && !field.required) {
      added[`${name}Stdin`] = { kind: "flag", about: `${field.about}, from stdin or a prompt` };
    }
    if (field.source === "stdin") {
      added[`${name}File`] = { kind: "file", about: `Read the ${kebabCase(name)} from this file` };
    }
  }
  if (action && Object.values({ ...declared.input, ...added }).some(({ kind }) => kind === "file")) {
    added.allowAnyFile = {
      kind: "flag",
      about: "Also take hidden files and those in max's own folders; not for agents",
    };
  }
  if (/(^|\.)list$|^commands$/.test(declared.name) && !declared.input.all) {
    added.all = { kind: "flag", about: "Changes nothing: this list is always whole" };
  }
  if (action?.savesFiles) added.output = { kind: "text", about: "The folder or new file to write" };
  if (action?.effect === "write") {
    added.dryRun = { kind: "flag", about: "Check it and show the plan, without doing it" };
  }
  return added;
}

/** What can stand on an entry's command line. A private field cannot: `ps` and the shell's history would show it. */
export function typedFields(entry: Entry): [name: string, field: Field][] {
  return Object.entries({ ...entry.declared.input, ...addedOptions(entry) }).filter(([, field]) =>
    field.source !== "private"
  );
}

/** How a field is named on the command line. */
export function fieldLabel(name: string, field: Field | undefined): string {
  return field?.positional || field?.source === "private" ? `<${kebabCase(name)}>` : `--${kebabCase(name)}`;
}
