import type { InputOf } from "../../core/input/fields.ts";
import { openSecrets } from "../../core/profile/secrets/mod.ts";
import type { START_INPUT } from "../areas/session.ts";
import type { Invocation } from "../invocation.ts";
import { holdingProfile } from "../session/hold.ts";
import { type SignedIn, signIn } from "../session/sign-in.ts";
import { bold, type Line, line } from "../terminal/line.ts";

export function loggedInLine({ id, name, phone }: Pick<SignedIn, "id" | "name" | "phone">): Line {
  return line`Logged in as ${bold(name ?? id)}${phone && ` (${phone})`}.`;
}

export async function startSession(cli: Invocation, input: InputOf<typeof START_INPUT>): Promise<void> {
  const { profile, out } = cli;
  const account = profile.isDemo
    ? { ...await cli.call<SignedIn>("account.show"), profile: profile.name }
    : await signIn(cli, input);
  out.show(account, () => {
    out.print(line`${loggedInLine(account)}${account.tokenStore === "keychain" && " The token is in the keychain."}`);
    out.note(profile.isDemo ? "The demo is always logged in." : `See what is new with \`${profile.command} inbox\`.`);
  });
}

export async function endSession(cli: Invocation): Promise<void> {
  const { profile, out } = cli;
  await holdingProfile(cli, async () => {
    if (!profile.isDemo) await openSecrets(profile).remove(profile.secretEntry);
  });
  out.show({ profile: profile.name, forgotten: true, revoked: false }, () => {
    out.print(line`The profile "${profile.name}" holds no token now. Its archive is kept.`);
  });
  if (profile.isDemo) return out.note("The demo works without one.");
  out.note(
    "MAX was not told, so the token still works. To revoke it, end this device in the MAX app's list of devices.",
  );
  if (profile.envToken) out.note("MAX_TOKEN is still set, and commands go on using it.");
}
