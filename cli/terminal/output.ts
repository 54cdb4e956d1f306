import { Buffer } from "node:buffer";
import { fstatSync, statSync, writeSync } from "node:fs";
import { type MaxError, systemCode } from "../../core/errors.ts";
import type { Progress } from "../../core/files.ts";
import { cleanJson } from "../../core/text/clean.ts";
import { progressText } from "./format.ts";
import { bold, dim, labelled, type Line, line, prose, red, truncate, widthOf } from "./line.ts";

/** Turns a value into what a person reads. */
export type Renderer<Value> = (value: Value, out: Output) => void;

/** Asks the system first, because making `process.stdout` for a pipe or /dev/null costs milliseconds. */
export function isTerminal(name: "stdin" | "stdout" | "stderr"): boolean {
  const stream = fstatSync({ stdin: 0, stdout: 1, stderr: 2 }[name]);
  if (!stream.isCharacterDevice() || stream.rdev === statSync("/dev/null", { throwIfNoEntry: false })?.rdev) {
    return false;
  }
  return process[name].isTTY === true;
}

export function showsColour(terminal: boolean): boolean {
  return terminal && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

class Channel {
  readonly terminal: boolean;
  readonly colour: boolean;
  readonly #name: "stdout" | "stderr";

  constructor(name: "stdout" | "stderr") {
    this.#name = name;
    this.terminal = isTerminal(name);
    this.colour = showsColour(this.terminal);
  }

  get width(): number {
    return this.terminal ? process[this.#name].columns || 80 : Infinity;
  }

  /** Returns false once the reader has gone. */
  write(text: string): boolean {
    if (this.terminal) return process[this.#name].write(text) || true;
    const bytes = Buffer.from(text);
    for (let done = 0; done < bytes.length;) {
      try {
        done += writeSync(this.#name === "stdout" ? 1 : 2, bytes, done, bytes.length - done);
      } catch (error) {
        if (["EPIPE", "ECONNRESET", "EOF"].includes(systemCode(error) ?? "")) return false;
        if (systemCode(error) !== "EAGAIN") throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
      }
    }
    return true;
  }

  writeLines(lines: readonly Line[]): boolean {
    return this.write(lines.map((one) => `${one.render(this.colour)}\n`).join(""));
  }
}

/** Data goes to stdout and all else to stderr. Text goes out only as cleaned lines. */
export class Output {
  format: "text" | "json" | "jsonl" = "text";
  quiet = false;
  /** Called when nobody reads stdout any more. */
  onClosed: () => void = () => {};
  /** Fits the commands that a remark or a hint suggests to this run's profile. */
  address: (text: string) => string = (text) => text;
  readonly #stdout = new Channel("stdout");
  readonly #stderr = new Channel("stderr");
  #progressShownAt = 0;

  /** Columns of stdout: Infinity for a pipe or a file. */
  get width(): number {
    return this.#stdout.width;
  }

  /** A function of its own rather than a list of arguments, since a long history has more lines than a call takes. */
  print(lines: Line | readonly Line[]): void {
    this.#clearProgress();
    if (!this.#stdout.writeLines([lines].flat())) this.onClosed();
  }

  /** Text that is already safe and must not be changed, such as a script or an export. */
  printVerbatim(text: string): void {
    this.#clearProgress();
    if (!this.#stdout.write(text)) this.onClosed();
  }

  /** A remark, which `--quiet` leaves out. */
  note(text: string): void {
    if (!this.quiet) this.warn(prose(this.address(text), this.#stderr.width).map(dim));
  }

  fail(error: MaxError): void {
    const { candidates = [] } = error.details;
    const hint = error.details.hint && this.address(error.details.hint);
    if (this.format !== "text") return this.warnJson({ error: error.with({ hint }) });
    const { width } = this.#stderr;
    const said = (label: Line, text: string) => labelled(line`${label} `, prose(text, width - widthOf(label) - 1));
    this.warn([
      ...said(red(bold("error:")), error.message),
      ...candidates.map(({ id, title, kind }) =>
        truncate(line`  ${id.padStart(16)}  ${title}${kind && dim(` (${kind})`)}`, width)
      ),
      ...hint ? said(bold("next:"), hint) : [],
    ]);
  }

  warn(lines: Line | readonly Line[]): void {
    this.#clearProgress();
    this.#stderr.writeLines([lines].flat());
  }

  warnJson(value: unknown): void {
    this.#clearProgress();
    this.#stderr.write(`${cleanJson(value)}\n`);
  }

  /** A command's result, or one item of its stream, in the format asked for. */
  show<Value>(value: Value, render: Renderer<Value>): void {
    this.#clearProgress();
    if (this.format === "text") return render(value, this);
    const { items } = value as { items?: unknown[] };
    this.printVerbatim(
      (this.format === "jsonl" && items ? items : [value]).map((one) => `${cleanJson(one)}\n`).join(""),
    );
  }

  progress(progress: Progress): void {
    if (this.quiet || !this.#stderr.terminal || Date.now() - this.#progressShownAt < 100) return;
    this.#progressShownAt = Date.now();
    this.#stderr.write(`\r\x1b[2K${truncate(progressText(progress), this.#stderr.width - 1).render(false)}`);
  }

  #clearProgress(): void {
    if (this.#progressShownAt > 0) this.#stderr.write("\r\x1b[2K");
    this.#progressShownAt = 0;
  }
}
