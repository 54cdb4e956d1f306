import type { Action } from "../core/actions/action.ts";
import { type Field, kebabCase } from "../core/input/fields.ts";
import { VERSION } from "../core/runtime.ts";
import { type Entry, fieldLabel, GLOBAL_OPTIONS, typedFields } from "./entries.ts";
import type { Route } from "./route.ts";
import { bold, cyan, dim, labelled, type Line, line, pad, wrap } from "./terminal/line.ts";
import type { Output } from "./terminal/output.ts";
import { HEADINGS, TOPICS } from "./topics.ts";

type Row = [term: string, about: string, wordsBelow?: string];

export function usageOf(entry: Entry): string {
  const positional = typedFields(entry).filter(([, field]) => field.positional).map(
    ([name, { required, list, source }]) => {
      const word = `${kebabCase(name)}${list ? "…" : ""}`;
      return required && !source ? `<${word}>` : `[${word}]`;
    },
  );
  return [...entry.words, ...positional].join(" ");
}

function valueWord(name: string, { kind }: Field): string {
  if (kind === "text" && ["output", "folder", "socket"].includes(name)) return "path";
  return kind === "integer" ? "n" : kind;
}

export function fieldRow([name, field]: [string, Field]): Row {
  const value = field.kind === "flag" || field.positional ? "" : ` <${valueWord(name, field)}>`;
  const remarks = [
    field.choices && `: ${field.choices.join(", ")}`,
    field.list && !field.positional && !field.choices && "; repeatable",
    field.source === "stdin" && "; else read from stdin",
    field.required && !field.positional && !field.source && "; required",
  ];
  return [fieldLabel(name, field) + value, field.about + remarks.filter(Boolean).join("")];
}

/** What the setting `allow` has to hold for a write. */
export function writeRemark({ words, wordsFor }: Extract<Action, { effect: "write" }>): string {
  if (words.includes("unnamed")) return "It writes, and is refused whenever the setting allow is set.";
  if (wordsFor && words.length > 1) {
    return `It can write. If the setting allow is set, it may have to include ${words.join(" or ")}.`;
  }
  return `It writes. If the setting allow is set, it must include ${words.join(" and ")}.`;
}

function section(title: string, rows: readonly Row[], width: number): Line[] {
  if (rows.length === 0) return [];
  const indent = Math.min(34, Math.max(...rows.map(([term]) => term.length)) + 2);
  const room = Math.max(20, Math.min(width, 120) - indent - 2);
  const body = rows.flatMap(([term, about, wordsBelow]) => {
    const text = [...wrap(about, room), ...wordsBelow ? wrap(wordsBelow, room).map(dim) : []];
    if (term.length + 2 <= indent) return labelled(line`  ${pad(cyan(term), indent)}`, text);
    return [line`  ${cyan(term)}`, ...labelled(pad("", indent + 2), text)];
  });
  return [line``, bold(title), ...body];
}

function examples(commands: readonly string[], profile?: string): Line[] {
  const typed = commands.map((one) => line`  ${dim("$")} max ${profile && `${profile} `}${one}`);
  return commands.length === 0 ? [] : [line``, bold("Examples"), ...typed];
}

function entryHelp(entry: Entry, profile: string | undefined, width: number): Line[] {
  const fields = typedFields(entry);
  const { action } = entry;
  const everywhere = Object.keys(GLOBAL_OPTIONS).filter((name) => name !== "help").map((name) => `--${kebabCase(name)}`)
    .join(" ");
  return [
    ...wrap(`${entry.declared.summary}.`, width),
    ...action?.effect === "write" ? wrap(writeRemark(action), width).map(dim) : [],
    line``,
    line`${bold("Usage")}  max [profile] ${usageOf(entry)} [options]`,
    ...section("Arguments", fields.filter(([, field]) => field.positional).map(fieldRow), width),
    ...section("Options", fields.filter(([, field]) => !field.positional).map(fieldRow), width),
    ...examples(entry.declared.examples, profile),
    line``,
    ...wrap(`Global: ${everywhere}`, width).map(dim),
  ];
}

/** One row for each next word: a command with its arguments, or a topic with the words below it. */
function overview(entries: readonly Entry[], depth: number): Row[] {
  return [...new Set(entries.map(({ words }) => words[depth]!))].map((word) => {
    const group = entries.filter(({ words }) => words[depth] === word);
    const [first] = group as [Entry];
    if (group.length === 1) {
      const withArguments = depth > 0 && first.words.length === depth + 1;
      return [(withArguments ? usageOf(first).split(" ") : first.words).slice(depth).join(" "), first.declared.summary];
    }
    const own = group.find(({ words }) => words.length === depth + 1);
    const below = [...new Set(group.flatMap(({ words }) => words[depth + 1] ?? []))];
    const listed = below.length > 20 ? undefined : `${own ? "also: " : ""}${below.join(", ")}`;
    return [word, TOPICS[word] ?? own?.declared.summary ?? "", listed];
  });
}

function mainHelp(entries: readonly Entry[], width: number): Line[] {
  const rows: Row[] = [...overview(entries, 0), ["bot", TOPICS.bot!]];
  const wordOf = ([term]: Row) => term.split(" ")[0]!;
  const placed = Object.values(HEADINGS).flat();
  return [
    line`The MAX messenger in a terminal, in scripts and for AI agents.`,
    line``,
    line`${bold("Usage")}  max [profile] <command> [arguments] [options]`,
    ...Object.entries(HEADINGS).flatMap(([heading, words]) =>
      section(heading, words.map((word) => rows.find((row) => wordOf(row) === word)!), width)
    ),
    ...section("Upkeep", rows.filter((row) => !placed.includes(wordOf(row))), width),
    ...section("Options", [...Object.entries(GLOBAL_OPTIONS).map(fieldRow), ["--version", "Show the version"]], width),
    ...section("Start here", [
      ["max demo", "A tour of an invented account; any command can follow"],
      ["max setup", "Log in to your own"],
      ["max <command> --help", "A command's options and examples"],
    ], width),
  ];
}

export function showHelp({ profile, entry, words, below, rest }: Route, out: Output): void {
  const { width } = out;
  if (words.length === 0) return out.print(rest.includes("--version") ? line`${VERSION}` : mainHelp(below, width));
  const deeper = below.filter((one) => one !== entry);
  const commands = section("Commands", overview(deeper, words.length), width);
  if (entry) return out.print([...entryHelp(entry, profile, width), ...commands]);
  const topic = TOPICS[words.at(-1)!];
  const runnable = deeper.filter(({ declared }) => declared.examples[0]?.includes("<") === false);
  const samples = runnable
    .filter((one, index) => one.words[words.length] !== runnable[index - 1]?.words[words.length])
    .map(({ declared }) => declared.examples[0]!);
  out.print([
    ...topic ? [line`${topic}.`, line``] : [],
    line`${bold("Usage")}  max [profile] ${words.join(" ")} <command> [arguments] [options]`,
    ...commands,
    ...examples(samples.slice(0, 4), profile),
  ]);
}
