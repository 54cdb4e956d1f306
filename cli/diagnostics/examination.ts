import { Account } from "../../core/account/account.ts";
import { badInput, MaxError } from "../../core/errors.ts";
import { ProfileData } from "../../core/profile/data.ts";
import { Profile } from "../../core/profile/profile.ts";
import { dataOf } from "../commands/data.ts";
import type { Invocation } from "../invocation.ts";
import { askingOf, takeFromServer } from "../session/hold.ts";
import { examine, type Finding } from "./finding.ts";
import * as local from "./local-checks.ts";
import { probeReads } from "./probes.ts";

/** Broken settings or a wrong endpoint are what `doctor` is for, so it looks on at the default profile. */
export function examinedProfile(cli: Invocation): Profile {
  try {
    return cli.profile;
  } catch (error) {
    if (!(error instanceof MaxError && error.code === "configuration_error")) throw error;
    const { MAX_PROFILE_LOCK, MAX_PROFILE } = process.env;
    const env = { ...process.env, MAX_ENDPOINT: undefined };
    return new Profile({ name: MAX_PROFILE_LOCK || MAX_PROFILE || "default", env });
  }
}

/** Only a profile that has used a bot is asked for its token: the keychain may be slow, or not to be touched. */
function botFindings(profile: Profile): Promise<Finding[]> {
  return examine("bot token", () => {
    const bot = profile.as("bot");
    const data = new ProfileData(bot);
    try {
      const hasBot = bot.envToken || (!profile.envToken && data.accountId !== undefined);
      return hasBot ? local.token(bot) : { status: "skipped", detail: "" };
    } finally {
      data.close();
    }
  }).then((finding) => finding.status === "skipped" ? [] : [finding]);
}

async function localFindings(cli: Invocation): Promise<Finding[]> {
  const profile = examinedProfile(cli);
  const runtime = examine("runtime", local.runtime);
  const boundary = examine("boundary", () => local.boundary(profile));
  // Behind a gate there is no token, settings or archive on this side.
  if (profile.env.MAX_GATE) return await Promise.all([runtime, boundary]);
  const data = cli.hold("examined", () => new ProfileData(profile));
  const settings = await examine("settings", () => local.settings(cli.profile));
  const findings = await Promise.all([
    runtime,
    settings,
    examine("token", () => local.token(profile)),
    botFindings(profile),
    examine("logins", () => local.loginPause(data)),
    settings.status === "ok" ? examine("guard", () => local.guard(data)) : [],
    boundary,
    examine("file modes", () => local.fileModes(profile)),
    examine("archive", () => local.archive(data, cli.caller)),
    examine("server", () => local.server(profile)),
    examine("old cache", () => local.oldCache(profile)),
  ]);
  return findings.flat();
}

/** On a connection of its own, because the server would answer from the archive and takes no raw requests. */
async function onlineFindings(cli: Invocation): Promise<Finding[]> {
  let reads: Finding[] = [];
  const login = await examine("login", async () => {
    const call = askingOf(cli);
    const account = new Account(dataOf(cli));
    try {
      if (!cli.profile.envToken) await takeFromServer(cli, account.lock);
      const session = await account.connect(call);
      reads = await probeReads((operation, input) => session.read(operation, input, call), session.login.self.id);
      return { status: "ok", detail: "MAX accepts the token, and its answer can be read." };
    } finally {
      await account.close();
    }
  });
  cli.signal.throwIfAborted();
  return [login, ...reads];
}

export async function examineAll(cli: Invocation, online = false): Promise<Finding[]> {
  if (online && cli.options.offline) throw badInput("--online and --offline contradict each other.", "Leave out one.");
  if (online && cli.caller.role === "agent") {
    throw new MaxError("permission_error", "`doctor --online` is for the owner, since it costs a login.", {
      hint: "Leave out --online.",
    });
  }
  return [...await localFindings(cli), ...online ? await onlineFindings(cli) : []];
}
