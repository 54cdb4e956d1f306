export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };
const DAY_WORDS = new Map([["today", 0], ["сегодня", 0], ["yesterday", -1], ["вчера", -1], ["tomorrow", 1], [
  "завтра",
  1,
]]);

/** `30s`, `1.5h` or `1h30m` in milliseconds. */
export function parseDuration(text: string): number | undefined {
  const compact = text.trim().toLowerCase();
  if (compact === "0") return 0;
  if (!/^(\d{1,9}(\.\d+)?(ms|[smhdw])){1,5}$/.test(compact)) return undefined;
  let total = 0;
  for (const [, amount, unit] of compact.matchAll(/([\d.]+)([a-z]+)/g)) total += Number(amount) * UNITS[unit!]!;
  return total <= 36_500 * DAY ? Math.round(total) : undefined;
}

type CalendarDay = [year: number, month: number, day: number];

function parseDay(text: string, now: number): CalendarDay | undefined {
  const shift = DAY_WORDS.get(text);
  if (shift !== undefined) {
    const date = new Date(now);
    date.setDate(date.getDate() + shift);
    return [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  }
  const parts = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text)?.slice(1) ??
    /^(\d\d?)\.(\d\d?)\.(\d{4})$/.exec(text)?.slice(1).reverse();
  if (!parts) return undefined;
  const [year, month, day] = parts.map(Number) as CalendarDay;
  const exists = year >= 1970 && month >= 1 && month <= 12 &&
    new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day;
  return exists ? [year, month, day] : undefined;
}

/** A time as people type it, local unless it has an offset. `2h` is two hours ago, or ahead when `future` is set. */
export function parseTime(text: string, { future = false, now = Date.now() } = {}): number | undefined {
  const span = parseDuration(text);
  if (span !== undefined) return Math.max(0, future ? now + span : now - span);
  const match = /^([^\s,]{5,10}?)(?:(?:t|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(z|[+-]\d\d(?::?\d\d)?)?)?$/
    .exec(text.trim().toLowerCase().replace(/^(?=\d\d?:)/, "today "));
  const calendarDay = match && parseDay(match[1]!, now);
  if (!calendarDay) return undefined;
  const [year, month, day] = calendarDay;
  const [, , hours = "0", minutes = "0", seconds = "0", fraction = "0", zone] = match;
  if (Number(hours) > 23 || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const clock = [hours, minutes, seconds, fraction.padEnd(3, "0").slice(0, 3)].map(Number);
  if (zone === undefined) return new Date(year, month - 1, day, ...clock).getTime();
  const offset = Number(zone.slice(1, 3)) * HOUR + (zone.length > 3 ? Number(zone.slice(-2)) * MINUTE : 0);
  return Date.UTC(year, month - 1, day, ...clock) + (zone.startsWith("-") ? offset : -offset);
}

/** ISO 8601 in the local zone, with its offset. */
export function isoTime(time: number): string {
  const minutes = -Math.round(new Date(time).getTimezoneOffset());
  const pad = (value: number) => String(Math.trunc(value)).padStart(2, "0");
  const local = new Date(time + minutes * MINUTE).toISOString().slice(0, -1);
  return `${local}${minutes < 0 ? "-" : "+"}${pad(Math.abs(minutes) / 60)}:${pad(Math.abs(minutes) % 60)}`;
}
