import { Account } from "../../core/account/account.ts";
import { badInput, toMaxError } from "../../core/errors.ts";
import { ProfileData } from "../../core/profile/data.ts";
import { Profile } from "../../core/profile/profile.ts";
import { dataOf } from "../commands/data.ts";
import type { Invocation } from "../invocation.ts";
import { requireOwner } from "../owner.ts";
import { askingOf, takeFromServer } from "../session/hold.ts";
import { examine, type Finding } from "./finding.ts";
import * as local from "./local-checks.ts";
import { probeReads } from "./probes.ts";

function unlessMisconfigured(open: () => Profile): Profile | undefined {
  try {
    return open();
  } catch (error) {
    if (toMaxError(error).code !== "configuration_error") throw error;
  }
}

/** Broken settings hide `defaultProfile`, so `default` is examined. A wrong endpoint leaves no profile at all. */
export function examinedProfile(cli: Invocation): Profile | undefined {
  return unlessMisconfigured(() => cli.profile) ??
    unlessMisconfigured(() => new Profile({ name: process.env.MAX_PROFILE_LOCK || "default" }));
}

function botData(cli: Invocation, profile: Profile): ProfileData {
  return cli.hold("examined bot", () => new ProfileData(profile.as("bot")));
}

/** Only a profile that has used a bot is asked for its token, and MAX_TOKEN means that no keychain is asked. */
function hasBot(cli: Invocation, profile: Profile): boolean {
  try {
    const data = botData(cli, profile);
    return data.profile.envToken !== undefined || (!profile.envToken && data.accountId !== undefined);
  } catch {
    // The account's findings name a damaged state database.
    return Boolean(profile.env.MAX_BOT_ENDPOINT);
  }
}

async function localFindings(cli: Invocation): Promise<Finding[]> {
  const profile = examinedProfile(cli);
  const runtime = examine("runtime", local.runtime);
  const settings = await examine("settings", () => local.settings(cli.profile));
  if (!profile) return [await runtime, settings];
  const boundary = examine("boundary", () => local.boundary(profile));
  // Behind a gate there is no token, settings or archive on this side.
  if (profile.env.MAX_GATE) return await Promise.all([runtime, boundary]);
  const data = cli.hold("examined", () => new ProfileData(profile));
  const withBot = hasBot(cli, profile);
  const findings = await Promise.all([
    runtime,
    settings,
    examine("token", () => local.token(profile)),
    withBot ? examine("bot token", () => local.token(profile.as("bot"))) : [],
    examine("logins", () => local.loginPause(data)),
    settings.status === "ok" ? examine("guard", () => local.guard(data)) : [],
    boundary,
    examine("file modes", () => local.fileModes(profile)),
    examine("archive", () => local.archive(data, cli.caller)),
    withBot ? examine("bot archive", () => local.archive(botData(cli, profile), cli.caller)) : [],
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
  // It costs a login.
  if (online) requireOwner(cli, "doctor --online");
  return [...await localFindings(cli), ...online ? await onlineFindings(cli) : []];
}
