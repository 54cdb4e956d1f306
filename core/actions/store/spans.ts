import type { Profile } from "../../profile/profile.ts";
import type { Stretch } from "../../store/stretches.ts";
import { isoTime } from "../../text/time.ts";

/** Both ends are included. `from` is null at the start of the chat. */
export interface Span {
  from: string | null;
  to: string;
}

export function toSpan({ from, to }: Stretch): Span {
  return { from: from === 0 ? null : isoTime(from), to: isoTime(to) };
}

export function periodOf({ sinceTime = 0, untilTime = Infinity }: { sinceTime?: number; untilTime?: number }): Stretch {
  return { from: sinceTime, to: untilTime - 1 };
}

export function fetchHint({ command }: Profile, scope: string): string {
  return `\`${command} store fetch ${scope}\` fills the holes.`;
}
