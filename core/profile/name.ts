import { badInput } from "../errors.ts";

export const DEMO_PROFILE = "demo";

/** A profile's one spelling. The name ends up in paths and keychain commands, so it is kept plain. */
export function profileName(typed: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,39}$/i.test(typed)) return typed.toLowerCase();
  throw badInput(
    `"${typed.slice(0, 60)}" is not a profile name.`,
    "Use up to 40 Latin letters, digits, hyphens and underscores.",
  );
}

/** Hints are written with a plain `max`. This names the profile in them, so that following one does not leave it. */
export function addressedTo(profile: string, text: string): string {
  const isAddressed = (word: string) => [profile, profile.toLowerCase(), DEMO_PROFILE, "[profile]"].includes(word);
  return text.replace(/`max ([^ `]+)/g, (start, word) => isAddressed(word) ? start : `\`max ${profile} ${word}`);
}
