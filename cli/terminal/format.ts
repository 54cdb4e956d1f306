import type { Progress } from "../../core/files.ts";

const two = (value: number) => String(value).padStart(2, "0");

export function dateText(iso: string): string {
  const date = new Date(iso);
  return `${two(date.getDate())}.${two(date.getMonth() + 1)}.${date.getFullYear()}`;
}

export function clockText(iso: string): string {
  const date = new Date(iso);
  return `${two(date.getHours())}:${two(date.getMinutes())}`;
}

/** A local time in a form that the time options take back. */
export function timeText(iso: string): string {
  const [date, now] = [new Date(iso), new Date()];
  const day = (of: Date) => Date.UTC(of.getFullYear(), of.getMonth(), of.getDate()) / 86_400_000;
  return `${["yesterday", "today", "tomorrow"][day(date) - day(now) + 1] ?? dateText(iso)} ${clockText(iso)}`;
}

export function sizeText(bytes: number): string {
  const step = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return step === 0 ? `${bytes} B` : `${(bytes / 1024 ** step).toFixed(1)} ${["KiB", "MiB", "GiB"][step - 1]}`;
}

/** `1:05`, or `2:01:05`. */
export function durationText(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(seconds % 60)}`;
}

export function countText(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function progressText({ label, done, total, unit, secondsLeft }: Progress): string {
  const amount = (value: number) => unit === "bytes" ? sizeText(value) : String(value);
  const part = total ? ` of ${amount(total)}` : "";
  const percent = total ? ` (${Math.floor(100 * done / total)}%)` : "";
  const left = secondsLeft === undefined ? "" : `, ${durationText(secondsLeft * 1000)} left`;
  return `${label}: ${amount(done)}${part}${unit === "bytes" ? "" : ` ${unit}`}${percent}${left}`;
}
