import { forgetBot, noToken, ownerOfToken, profilesWithBots, rememberBot } from "../../bot/session.ts";
import { badInput } from "../../core/errors.ts";
import type { InputOf } from "../../core/input/fields.ts";
import { checkToken, openSecrets, type TokenStore } from "../../core/profile/secrets/mod.ts";
import type { Person } from "../../core/view/values.ts";
import { dataOf } from "../commands/data.ts";
import type { Invocation } from "../invocation.ts";
import { bold, dim, line } from "../terminal/line.ts";
import { details, listTable } from "../terminal/table.ts";
import type { AUTH_INPUT } from "./commands.ts";

type Bot = Pick<Person, "id"> & Partial<Pick<Person, "name" | "username">>;

function show(
  { profile, out }: Invocation,
  { id, name, username }: Bot,
  tokenStore: TokenStore | "env" | "demo",
): void {
  const places = {
    keychain: "in the keychain",
    file: `in ${profile.credentialsPath}`,
    env: "from MAX_BOT_TOKEN",
    demo: "the demo needs none",
  };
  out.show({ id, name, username, profile: profile.name, tokenStore }, () => {
    const about = { bot: bold(name), id, username: username && line`@${username}`, profile: profile.name };
    out.print(details(out, { ...about, token: places[tokenStore] }));
  });
}

function refuseDemo({ profile }: Invocation): void {
  if (profile.isDemo) throw badInput("The demo's bot has no token to change.", "Use another profile for a real bot.");
}

/** Only a token that MAX has accepted replaces the stored one, so a slip loses nothing. */
export async function setToken(cli: Invocation, { token, tokenStore }: InputOf<typeof AUTH_INPUT>): Promise<void> {
  const { profile, out, signal, onTrace: trace } = cli;
  refuseDemo(cli);
  if (cli.options.offline) throw badInput("A token is checked with MAX before it is stored.", "Leave out --offline.");
  checkToken(token);
  const bot = await ownerOfToken(profile, token, { settings: profile.settings(), signal, trace });
  const store = await openSecrets(profile).write(profile.secretEntry, token, { store: tokenStore });
  rememberBot(dataOf(cli), bot, token);
  show(cli, bot, store);
  if (store === "file") out.warn(line`The token is in the file ${profile.credentialsPath}, not in a keychain.`);
  if (profile.envToken) out.note("MAX_BOT_TOKEN is set, and wins over this token while it is.");
}

export async function showToken(cli: Invocation): Promise<void> {
  const { profile } = cli;
  const bot = await cli.call<Person>("me");
  if (profile.isDemo || profile.envToken) return show(cli, bot, profile.isDemo ? "demo" : "env");
  const stored = await openSecrets(profile).read(profile.secretEntry);
  if (!stored) throw noToken(profile);
  show(cli, bot, stored.store);
}

export async function removeToken(cli: Invocation): Promise<void> {
  const { profile, out } = cli;
  refuseDemo(cli);
  await openSecrets(profile).remove(profile.secretEntry);
  forgetBot(dataOf(cli));
  out.show({ profile: profile.name, forgotten: true, revoked: false }, () => {
    out.print(line`The profile "${profile.name}" holds no bot token now. The bot's archive is kept.`);
  });
  out.note("MAX was not told, so the token still works. To revoke it, issue a new one where the bot was created.");
  if (profile.envToken) out.note("MAX_BOT_TOKEN is still set, and commands go on using it.");
}

export function listBots(cli: Invocation): void {
  const data = dataOf(cli);
  const items = profilesWithBots(data).map(({ profile, id }) => {
    const { name, username } = data.archive(id).people.get(id) ?? {};
    return { profile, id, name, username };
  });
  cli.out.show(
    { items, hasMore: false },
    listTable("No profile has a bot. `max [profile] bot auth set` adds one.", [
      { title: "PROFILE", cell: ({ profile }) => bold(profile) },
      { title: "ID", cell: ({ id }) => dim(id), alignRight: true },
      { title: "USERNAME", cell: ({ username }) => username && line`@${username}` },
      { title: "NAME", cell: ({ name }) => name, flexible: true },
    ]),
  );
}
