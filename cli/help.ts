import { type Field, kebabCase } from "../core/input/fields.ts";
import { VERSION } from "../core/runtime.ts";
import { type Entry, fieldLabel, GLOBAL_OPTIONS, typedFields } from "./entries.ts";
import type { Route } from "./route.ts";
import { bold, cyan, dim, type Line, line, pad, wrap } from "./terminal/line.ts";
import type { Output } from "./terminal/output.ts";

type Row = [term: string, about: string];

export function usageOf(entry: Entry): string {
  const positional = typedFields(entry).filter(([, field]) => field.positional).map(([name, { required, list, source }]) => {
    const word = `${kebabCase(name)}${list ? "…" : ""}`;
    return required && !source ? `<${word}>` : `[${word}]`;
  });
  return [...entry.words, ...positional].join(" ");
}

export function fieldRow([name, field]: [string, Field]): Row {
  const value = field.kind === "flag" || field.positional ? "" : ` <${field.kind === "integer" ? "n" : field.kind}>`;
  const remarks = [
    field.choices && `: ${field.choices.join(", ")}`,
    field.list && !field.positional && !field.choices && "; repeatable",
    field.source === "stdin" && "; else read from stdin",
    field.required && !field.positional && !field.source && "; required",
  ];
  return [fieldLabel(name, field) + value, field.about + remarks.filter(Boolean).join("")];
}

function section(title: string, rows: readonly Row[], width: number): Line[] {
  if (rows.length === 0) return [];
  const indent = Math.min(34, Math.max(...rows.map(([term]) => term.length)) + 2);
  const body = rows.flatMap(([term, about]) => {
    const [first, ...more] = wrap(about, Math.min(width, 110) - indent - 2);
    const under = (row: Line | undefined) => line`  ${pad("", indent)}${row}`;
    const head = term.length < indent ? [line`  ${pad(cyan(term), indent)}${first}`] : [line`  ${cyan(term)}`, under(first)];
    return [...head, ...more.map(under)];
  });
  return [line``, bold(title), ...body];
}

function examples(commands: readonly string[]): Line[] {
  return commands.length === 0 ? [] : [line``, bold("Examples"), ...commands.map((one) => line`  ${dim("$")} max ${one}`)];
}

function entryHelp(entry: Entry, width: number): Line[] {
  const fields = typedFields(entry);
  const { action } = entry;
  const everywhere = Object.keys(GLOBAL_OPTIONS).map((name) => `--${kebabCase(name)}`).join(" ");
  return [
    ...wrap(`${entry.declared.summary}.`, width),
    ...action?.effect === "write" ? [dim(`It writes, and is allowed by: ${action.words.join(", ")}.`)] : [],
    line``,
    line`${bold("Usage")}  max [profile] ${usageOf(entry)} [options]`,
    ...section("Arguments", fields.filter(([, field]) => field.positional).map(fieldRow), width),
    ...section("Options", fields.filter(([, field]) => !field.positional).map(fieldRow), width),
    ...examples(entry.declared.examples),
    line``,
    ...wrap(`Everywhere: ${everywhere}`, width).map(dim),
  ];
}

/** One row for each next word: its summary when it is one command, else the words below it. */
function overview(entries: readonly Entry[], depth: number): Row[] {
  return [...new Set(entries.map(({ words }) => words[depth]!))].map((word) => {
    const group = entries.filter(({ words }) => words[depth] === word);
    const own = group.find(({ words }) => words.length === depth + 1);
    const below = [...new Set(group.flatMap(({ words }) => words[depth + 1] ?? []))].join(", ");
    if (group.length === 1) return [group[0]!.words.slice(depth).join(" "), group[0]!.declared.summary];
    return [word, own ? `${own.declared.summary}; also: ${below}` : below];
  });
}

function mainHelp(entries: readonly Entry[], width: number): Line[] {
  const everyday = new Set(entries.filter(({ action }) => action).map(({ words }) => words[0]));
  const rows = (wanted: boolean) => overview(entries.filter(({ words }) => everyday.has(words[0]) === wanted), 0);
  return [
    line`The MAX messenger in a terminal, in scripts and for AI agents.`,
    line``,
    line`${bold("Usage")}  max [profile] <command> [arguments] [options]`,
    ...section("Messenger", [...rows(true), ["bot", "Work a bot over the official Bot API"]], width),
    ...section("Set-up and safety", rows(false), width),
    ...section("Options", [...Object.entries(GLOBAL_OPTIONS).map(fieldRow), ["--version", "Show the version"]], width),
    ...examples(["demo", "setup", "inbox", 'messages send 0 "привет"', "messages send --help"]),
  ];
}

export function showHelp({ entry, words, below, rest }: Route, out: Output): void {
  const { width } = out;
  const deeper = below.filter((one) => one !== entry);
  const group = () => section("Commands", deeper.length > 24 ? overview(deeper, words.length) : deeper.map((one) => [usageOf(one), one.declared.summary]), width);
  if (words.length === 0) out.print(rest.includes("--version") ? line`${VERSION}` : mainHelp(below, width));
  else if (entry) out.print([...entryHelp(entry, width), ...group()]);
  else {
    const usage = line`${bold("Usage")}  max [profile] ${words.join(" ")} <command> [arguments] [options]`;
    out.print([usage, ...group(), ...examples(deeper.flatMap(({ declared }) => declared.examples.slice(0, 1)).slice(0, 3))]);
  }
}
