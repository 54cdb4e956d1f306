/** From a profile to a client: its token, its endpoint, and which bot the token belongs to. */
import { MaxError } from "../core/errors.ts";
import type { PersonRecord } from "../core/model.ts";
import type { ProfileData } from "../core/profile/data.ts";
import { shortHash } from "../core/profile/folders.ts";
import type { Profile } from "../core/profile/profile.ts";
import { Facts } from "../core/store/state.ts";
import { BotClient, type Clock, type RequestContext } from "./api/client.ts";
import { sharedLedger } from "./api/pace.ts";
import { RUSSIAN_ROOT } from "./api/root-certificate.ts";
import { readPerson } from "./records/chats.ts";
import { needed } from "./records/fields.ts";

/** Tells the token last used from another without keeping it, so that a command need not ask MAX whose it is. */
interface TokenMark {
  salt: string;
  mark: string;
  botId: string;
}

const TOKEN_MARK = "token mark";

export interface Session {
  api: BotClient;
  botId: string;
  /** Whether the profile still has the token with which this was opened. */
  isCurrent(): boolean;
  close(): Promise<void>;
}

export function noToken({ name, command }: Profile): MaxError {
  return new MaxError("authentication_error", `The profile "${name}" has no bot token.`, {
    hint: `Store one with \`${command} auth set\`, or set MAX_BOT_TOKEN. \`max demo bot me\` needs none.`,
  });
}

function endpointOf({ endpoint, isLoopback }: Profile) {
  return { origin: new URL(endpoint).origin, root: isLoopback ? undefined : RUSSIAN_ROOT };
}

async function askWhose(api: BotClient, context: RequestContext): Promise<PersonRecord> {
  return needed(readPerson(await api.read("getMyInfo", {}, context)), "the bot's id");
}

/** Asks MAX whose token this is, and keeps nothing. */
export async function ownerOfToken(profile: Profile, token: string, context: RequestContext): Promise<PersonRecord> {
  const api = new BotClient({ endpoint: endpointOf(profile), token });
  try {
    return await askWhose(api, context);
  } finally {
    api.close();
  }
}

export function rememberBot(data: ProfileData, bot: PersonRecord, token: string): void {
  const salt = Math.random().toString(36);
  data.archive(bot.id).people.put([bot]);
  data.state.transaction(() => {
    data.rememberAccount(bot.id);
    data.facts.set(TOKEN_MARK, { salt, mark: shortHash(salt, token), botId: bot.id } satisfies TokenMark);
  });
}

export function forgetBot(data: ProfileData): void {
  data.facts.set(TOKEN_MARK, undefined);
}

export function profilesWithBots(data: ProfileData): { profile: string; id: string }[] {
  const sql = "SELECT scope FROM facts WHERE key = ? ORDER BY scope";
  return data.state.all<{ scope: string }>(sql, TOKEN_MARK).map(({ scope }) => ({
    profile: scope.split(":").at(-1)!,
    id: new Facts(data.state, scope).get<TokenMark>(TOKEN_MARK)!.botId,
  }));
}

function rememberedId(data: ProfileData, token: string): string | undefined {
  const held = data.facts.get<TokenMark>(TOKEN_MARK);
  return held && held.mark === shortHash(held.salt, token) ? held.botId : undefined;
}

/** A token in the environment may be another bot's than last time, and each bot reads only its own archive. */
export function offlineBotId(data: ProfileData): string {
  const { envToken, command } = data.profile;
  const botId = envToken === undefined ? data.requireAccountId() : rememberedId(data, envToken);
  if (botId !== undefined) return botId;
  throw new MaxError(
    "authentication_error",
    "MAX has not yet said whose MAX_BOT_TOKEN is, so its archive is unknown.",
    {
      hint: `Run \`${command} me\` once.`,
    },
  );
}

async function tokenOf(profile: Profile): Promise<string> {
  const stored = async () =>
    (await import("../core/profile/secrets/mod.ts")).openSecrets(profile).read(profile.secretEntry);
  const token = profile.envToken ?? (await stored())?.token;
  if (token === undefined) throw noToken(profile);
  if (/^[\x21-\x7e]+$/.test(token)) return token;
  throw new MaxError("authentication_error", "MAX_BOT_TOKEN has a space or a character that no token has.", {
    hint: "Set it to the token alone, without the word Bearer.",
  });
}

export async function openSession(data: ProfileData, context: RequestContext, clock?: Clock): Promise<Session> {
  const { profile } = data;
  const standIn = profile.isDemo ? await profile.startStandIn() : undefined;
  const token = standIn?.token ?? await tokenOf(profile);
  // As for an account, commands on a loopback endpoint wait for each other only when a pace is set.
  const shared = !profile.isLoopback || profile.settings().requestsPerMinute !== undefined;
  let botId = rememberedId(data, token);
  const api = new BotClient({
    endpoint: standIn ? { origin: standIn.url } : endpointOf(profile),
    token,
    clock,
    ledger: shared ? sharedLedger(() => botId === undefined ? undefined : data.archive(botId)) : undefined,
  });
  const close = async () => {
    api.close();
    await standIn?.close();
  };
  try {
    if (botId === undefined) {
      const bot = await askWhose(api, context);
      rememberBot(data, bot, token);
      botId = bot.id;
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { api, botId, close, isCurrent: () => token === profile.envToken || rememberedId(data, token) !== undefined };
}
