import { adoptDeviceId, deviceIdOf, logIn } from "../../core/account/log-in.ts";
import { LoginPause } from "../../core/account/login-pause.ts";
import { badInput, MaxError, toMaxError } from "../../core/errors.ts";
import type { InputOf } from "../../core/input/fields.ts";
import type { PageSession } from "../../core/login/page-storage.ts";
import { openSecrets, type TokenStore } from "../../core/profile/secrets/mod.ts";
import type { Login } from "../../core/protocol/operations/session.ts";
import { maskPhone } from "../../core/text/names.ts";
import type { START_INPUT } from "../areas/session.ts";
import { dataOf } from "../commands/data.ts";
import { askChoice } from "../input.ts";
import type { Invocation } from "../invocation.ts";
import { line } from "../terminal/line.ts";
import { isTerminal } from "../terminal/output.ts";
import { askingOf, holdingProfile } from "./hold.ts";
import { browserToken, qrToken, typedToken } from "./methods.ts";

export interface SignedIn {
  id: string;
  name?: string;
  /** Masked. */
  phone?: string;
  profile: string;
  tokenStore?: TokenStore;
}

async function check(cli: Invocation, { token, deviceId }: PageSession): Promise<Login> {
  const data = dataOf(cli);
  const credentials = { url: cli.profile.endpoint, token, deviceId: deviceId ?? deviceIdOf(data), offered: true };
  const { connection, login } = await logIn(data, credentials, askingOf(cli));
  connection.close();
  return login;
}

/** A login is too dear to throw away because the keychain was locked at that moment. */
async function write(cli: Invocation, token: string, store: TokenStore | undefined): Promise<TokenStore> {
  try {
    return await openSecrets(cli.profile).write(cli.profile.secretEntry, token, { store });
  } catch (error) {
    if (store === "file" || !isTerminal("stdin")) throw error;
    const choices = { again: "I have unlocked it: try again", file: "Keep the token in a private file instead" };
    const choice = await askChoice(toMaxError(error).message, choices, cli.signal);
    return await write(cli, token, choice === "file" ? "file" : store);
  }
}

async function keep(cli: Invocation, { token, deviceId }: PageSession, asked?: TokenStore): Promise<TokenStore> {
  const store = await write(cli, token, asked);
  if (deviceId) adoptDeviceId(dataOf(cli), deviceId);
  if (store === "file") cli.out.warn(line`The token is in the file ${cli.profile.credentialsPath}, not in a keychain.`);
  return store;
}

/** Gets a token, has MAX confirm it, and only then replaces the one that the profile had. */
export async function signIn(cli: Invocation, { method, tokenStore }: InputOf<typeof START_INPUT>): Promise<SignedIn> {
  const { profile, out } = cli;
  if (cli.options.offline) throw badInput("Logging in needs MAX.", "Leave out --offline.");
  method ??= isTerminal("stdin") ? "qr" : "token";

  // Broken settings, a pause and a locked keychain all show before the person reaches for their phone.
  profile.settings();
  const data = dataOf(cli);
  const { refusal } = new LoginPause(data.facts);
  if (refusal) throw refusal;
  if (tokenStore !== "file") await openSecrets(profile).read(profile.secretEntry);

  const ready = method === "qr" ? undefined : await (method === "token" ? typedToken(cli) : browserToken(cli, method));
  return await holdingProfile(cli, async () => {
    const offered = ready ?? await qrToken(cli);
    const previousId = data.accountId;
    const { self, token = offered.token } = await check(cli, offered).catch(async (error: MaxError) => {
      if (/login\.token|FAIL_LOG/.test(error.details.providerCode ?? "")) {
        throw new MaxError(error.code, "MAX does not accept this token, so it was not saved.", error.details);
      }
      if (method === "token" || previousId !== undefined || error.code === "authentication_error") throw error;
      // MAX has only just issued it, and it replaces nothing that ever worked.
      await keep(cli, offered, tokenStore);
      throw error.with({ hint: `The token was saved. Check it later with \`${profile.command} account show\`.` });
    });
    const store = await keep(cli, { ...offered, token }, tokenStore);
    data.rememberAccount(self.id);
    if (previousId !== undefined && previousId !== self.id) {
      out.note(
        "This profile had another account before. Its archive is kept apart and the profile's limits still apply, " +
          "but dialogs must be listed as recipients, or hidden, anew.",
      );
    }
    if (profile.envToken) out.note("MAX_TOKEN is set. Other commands use it, and not this login, until you unset it.");
    const phone = self.phone && maskPhone(self.phone);
    return { id: self.id, name: self.name, phone, profile: profile.name, tokenStore: store };
  });
}
