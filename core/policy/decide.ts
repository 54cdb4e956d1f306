/** The four checks, as pure functions. Each returns the refusal, or nothing when the write may go on. */
import { MaxError } from "../errors.ts";
import type { Settings } from "../profile/settings.ts";
import { HOUR, isoTime } from "../text/time.ts";
import type { Step, Word } from "./step.ts";

export interface Policy {
  settings: Pick<Settings, "readOnly" | "allow" | "sendsPerHour" | "moderationPerHour">;
  /** Absent means any chat; empty means none. */
  recipients?: readonly string[];
  /** How the owner names this profile, for hints. */
  command: string;
}

/** Slots of the hourly limit that are taken at one time, which for a scheduled message lies ahead. */
export interface Usage {
  time: number;
  slots: number;
}

export function checkWords({ settings }: Pick<Policy, "settings">, words: readonly Word[]): MaxError | undefined {
  const { readOnly, allow } = settings;
  if (readOnly) {
    return new MaxError("permission_error", "This profile is read-only.", {
      hint: "Its owner can change that with `max config set readOnly false`.",
    });
  }
  const missing = words.find((word) => allow && !(allow as readonly Word[]).includes(word));
  if (missing === undefined) return undefined;
  if (missing === "unnamed") {
    return new MaxError("permission_error", "This operation is refused whenever the allow setting is set.", {
      hint: "Its owner can run it from a profile without that setting.",
    });
  }
  return new MaxError("permission_error", `This profile does not allow "${missing}".`, {
    hint: `Its owner can allow it with \`max config set allow ${[...allow!, missing].join(",")}\`.`,
  });
}

export function checkRecipients(
  { recipients, command }: Policy,
  { kind, chatId, chatAliases = [], dialogIds }: Pick<Step, "kind" | "chatId" | "chatAliases" | "dialogIds">,
): MaxError | undefined {
  if (!recipients || kind === "account") return undefined;
  if (chatId === undefined && dialogIds === undefined) {
    return new MaxError(
      "confirmation_required",
      "A recipient list is on, and this write's chat cannot be established.",
      {
        hint: `Use a command that names the chat. The owner can lift the list with \`${command} recipients off\`.`,
      },
    );
  }
  const chatListed = chatId === undefined || [chatId, ...chatAliases].some((id) => recipients.includes(id));
  const unlisted = chatListed ? dialogIds?.find((id) => !recipients.includes(id)) : chatId;
  if (unlisted === undefined) return undefined;
  return new MaxError("confirmation_required", `Chat ${unlisted} is not on this profile's recipient list.`, {
    hint: `Its owner can add it with \`${command} recipients add ${unlisted}\`.`,
  });
}

/** The most slots taken in any hour that contains `time`. `usage` is sorted by time. */
function busiestHour(usage: readonly Usage[], time: number): number {
  const near = usage.filter((taken) => Math.abs(taken.time - time) < HOUR);
  let [most, inHour, first] = [0, 0, 0];
  for (const taken of near) {
    inHour += taken.slots;
    while (near[first]!.time <= taken.time - HOUR) inHour -= near[first++]!.slots;
    most = Math.max(most, inHour);
  }
  return most;
}

/** `usage` is sorted and holds everything from an hour before `time` on. */
export function checkLimit(
  policy: Policy,
  { slots, budget }: Pick<Step, "slots" | "budget">,
  usage: readonly Usage[],
  time: number,
): MaxError | undefined {
  const setting = budget === "moderation" ? "moderationPerHour" : "sendsPerHour";
  const limit = policy.settings[setting];
  const fits = (at: number) => busiestHour(usage, at) + slots <= limit;
  if (slots === 0 || fits(time)) return undefined;
  const scope = setting === "sendsPerHour" && policy.command.endsWith(" bot") ? "--bot " : "";
  const raise = `The owner can raise it with \`max config set ${scope}${setting} <number>\`.`;
  if (slots > limit) {
    return new MaxError("rate_limited", `This takes ${slots} of an hourly limit of ${limit}.`, { hint: raise });
  }
  const retryAt = isoTime(usage.map((taken) => taken.time + HOUR).find((at) => at > time && fits(at))!);
  return new MaxError("rate_limited", `The limit of ${limit} an hour is reached.`, {
    hint: `There is room again at ${retryAt.slice(0, 19).replace("T", " ")}. ${raise}`,
    retryAt,
  });
}
