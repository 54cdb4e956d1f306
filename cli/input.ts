/** Values that come from a pipe, a file or a prompt rather than from the command line. */
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { fstatSync } from "node:fs";
import { addAbortSignal, type Writable } from "node:stream";
import { withParameters } from "../core/actions/client.ts";
import { badInput, MaxError } from "../core/errors.ts";
import type { InputFile } from "../core/files.ts";
import { MAX_TEXT_LENGTH } from "../core/input/check.ts";
import { kebabCase } from "../core/input/fields.ts";
import type { Invocation } from "./invocation.ts";
import { isTerminal } from "./terminal/output.ts";

const CAPTION_WAIT_MS = 1000;

/** The line end that closes a file or an `echo`, and any blank lines after it, are not part of the text. */
function withoutClosingLines(text: string): string {
  const end = text.indexOf("\n", text.trimEnd().length);
  return end < 0 ? text : text.slice(0, end);
}

async function readText(source: AsyncIterable<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    if ((size += chunk.length) > 2 * MAX_TEXT_LENGTH) throw badInput("The text is over 2 MB.", "Send it with --file.");
    chunks.push(Buffer.from(chunk));
  }
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
    return withoutClosingLines(text.replaceAll("\r\n", "\n"));
  } catch {
    throw badInput("The text is not UTF-8.", "Save it as UTF-8, or send it with --file.");
  }
}

function readStdin(signal: AbortSignal): Promise<string> {
  return readText(addAbortSignal(signal, process.stdin));
}

/** A program that starts `max` often leaves it a socket as stdin, open and unused. A shell's pipe is waited for. */
async function stdinIsUnused(): Promise<boolean> {
  if (!fstatSync(0).isSocket()) return false;
  const signal = AbortSignal.timeout(CAPTION_WAIT_MS);
  await once(process.stdin, "readable", { signal }).catch(() => process.stdin.destroy());
  return signal.aborted;
}

function readTextFile(cli: Invocation, path: string, allowAnyFile: boolean): Promise<string> {
  const rule = () => ({ ownFolders: cli.profile.ownFolders, allowAnyFile });
  const shape = { file: { kind: "file", about: "A text" } } as const;
  return withParameters(shape, { file: path }, rule, ({ file }) => readText((file as InputFile).stream()));
}

type Prompts = typeof import("@clack/prompts");

/** Puts one prompt on stderr. Ctrl-C and Escape cancel the command. */
async function ask<Answer>(
  signal: AbortSignal,
  prompt: (prompts: Prompts, common: { output: Writable; signal: AbortSignal }) => Promise<Answer>,
): Promise<Exclude<Answer, symbol>> {
  const prompts = await import("@clack/prompts");
  const answer = await prompt(prompts, { output: process.stderr, signal });
  signal.throwIfAborted();
  if (prompts.isCancel(answer)) throw new MaxError("cancelled", "Cancelled.");
  return answer as Exclude<Answer, symbol>;
}

export async function askHidden(message: string, signal: AbortSignal): Promise<string> {
  return await ask(signal, ({ password }, common) => password({ message, ...common })) ?? "";
}

export function askYes(message: string, signal: AbortSignal): Promise<boolean> {
  return ask(signal, ({ confirm }, common) => confirm({ message, ...common }));
}

/** `choices` maps each answer to its label. The first is preselected. */
export async function askChoice<Choice extends string>(
  message: string,
  choices: Record<Choice, string>,
  signal: AbortSignal,
): Promise<Choice> {
  const options = Object.entries<string>(choices).map(([value, label]) => ({ value, label }));
  return await ask(signal, ({ select }, common) => select({ message, options, ...common })) as Choice;
}

/** A secret or a phone number: from a hidden prompt in a terminal, else from stdin. */
export async function readPrivate(question: string, signal: AbortSignal): Promise<string> {
  return (isTerminal("stdin") ? await askHidden(question, signal) : await readStdin(signal)).trim();
}

/** The value of a field with a `source`, which was not given as an argument or has a file. */
export async function readSourced(
  cli: Invocation,
  name: string,
  { source, about }: { source?: string; about: string },
  given: Record<string, unknown>,
): Promise<string | undefined> {
  if (source === "private") return await readPrivate(about, cli.signal) || undefined;
  const path = given[`${name}File`];
  if (typeof path !== "string") {
    const isCaption = "file" in given || "voice" in given;
    if (isTerminal("stdin") || (isCaption && await stdinIsUnused())) return undefined;
    return await readStdin(cli.signal) || undefined;
  }
  if (given[name] !== undefined) throw badInput(`The ${name} is given twice.`, `Leave out --${kebabCase(name)}-file.`);
  return await readTextFile(cli, path, given.allowAnyFile === true);
}
