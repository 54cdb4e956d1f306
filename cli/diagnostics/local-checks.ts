/** What `doctor` can tell without MAX. Nothing here creates or repairs anything. */
import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { release } from "node:os";
import { join } from "node:path";
import { LoginPause } from "../../core/account/login-pause.ts";
import { MaxError, toMaxError } from "../../core/errors.ts";
import type { Caller } from "../../core/policy/caller.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import type { ProfileData } from "../../core/profile/data.ts";
import type { Profile } from "../../core/profile/profile.ts";
import { openSecrets } from "../../core/profile/secrets/mod.ts";
import { currentRuntime, VERSION } from "../../core/runtime.ts";
import { gateActions, serverStatus } from "../../core/serve/control.ts";
import { DatabaseError } from "../../core/store/sqlite.ts";
import { countText, sizeText } from "../terminal/format.ts";
import type { Verdict } from "./finding.ts";

const PATHS_SHOWN = 5;
const SERVER_ANSWER_MS = 4000;

const quoted = (path: string): string => `'${path.replaceAll("'", "'\\''")}'`;

export function runtime(): Verdict {
  const { name } = currentRuntime();
  const engine = name === "node" ? `Node ${process.versions.node}` : `Deno ${process.versions.deno}`;
  const system = `${process.platform} ${process.arch}`;
  return {
    status: "ok",
    detail: `max ${VERSION}${name === "binary" ? " (binary)" : ""}, ${engine}, ${system}.`,
    facts: { version: VERSION, runtime: name, engine, system, release: /^[\d.]*/.exec(release())?.[0] },
  };
}

export function settings(profile: Profile): Verdict {
  const chosen = profile.settings();
  const file = existsSync(profile.settingsPath) ? profile.settingsPath : "the built-in defaults";
  const standIn = profile.isLoopback ? ", talking to a stand-in on this machine" : "";
  return {
    status: "ok",
    detail: `Profile "${profile.name}", with ${file}${standIn}.`,
    facts: { ...chosen, loopback: profile.isLoopback, demo: profile.isDemo },
  };
}

export async function token(profile: Profile): Promise<Verdict> {
  const { kind, credentialsPath, secretEntry, env } = profile;
  if (profile.isDemo) return { status: "ok", detail: "The demo needs none.", facts: { store: "demo" } };
  if (profile.envToken) {
    const variable = kind === "bot" ? "MAX_BOT_TOKEN" : "MAX_TOKEN";
    return { status: "ok", detail: `From ${variable}, and never saved.`, facts: { store: "environment" } };
  }
  const store = (await openSecrets({ credentialsPath, env }).read(secretEntry))?.store;
  const facts = { store: store ?? "none" };
  if (store === "keychain") return { status: "ok", detail: `In the keychain: max-cli, entry ${secretEntry}.`, facts };
  const logIn = `\`${profile.command} ${kind === "bot" ? "auth set" : "session start"}\``;
  if (store === "file") {
    const fix = `That is right for a server or cron. Where there is a keychain, ${logIn} moves it there.`;
    return { status: "warning", detail: `In the file ${credentialsPath}, not in the keychain.`, fix, facts };
  }
  return { status: "warning", detail: "None: not logged in.", fix: `Log in with ${logIn}.`, facts };
}

/** The settings hold no secret, and on macOS they share the state's folder. */
export function fileModes({ folders, credentialsPath }: Profile): Verdict {
  if (process.platform === "win32") {
    return { status: "skipped", detail: "On Windows the ACLs of your user folder decide who can read these files." };
  }
  const names = existsSync(folders.state) ? readdirSync(folders.state, { recursive: true, encoding: "utf8" }) : [];
  const state = names.filter((name) => !name.endsWith("config.json")).map((name) => join(folders.state, name));
  const exposed = [...new Set([credentialsPath, ...state])].filter((path) => {
    const entry = lstatSync(path, { throwIfNoEntry: false });
    return entry && !entry.isSymbolicLink() && (entry.mode & 0o077) !== 0;
  });
  const facts = { exposed: exposed.length };
  if (exposed.length === 0) return { status: "ok", detail: `Only you can read what is in ${folders.state}.`, facts };
  const more = exposed.length > PATHS_SHOWN ? ` and ${exposed.length - PATHS_SHOWN} more` : "";
  const roots = [folders.state, credentialsPath].filter((root) => exposed.some((path) => path.startsWith(root)));
  return {
    status: "problem",
    detail: `Open to other users: ${exposed.slice(0, PATHS_SHOWN).join(", ")}${more}.`,
    fix: `chmod -R go-rwx ${roots.map(quoted).join(" ")}`,
    facts,
  };
}

function unlessDamaged(look: () => Verdict, fix: string): Verdict {
  try {
    return look();
  } catch (error) {
    throw error instanceof DatabaseError && error.fault === "damaged" ? error.with({ hint: fix }) : error;
  }
}

/** A rate limit's pause. A refused token shows in the command that meets it. */
export function loginPause(data: ProfileData): Verdict {
  const refusal = existsSync(data.statePath) ? new LoginPause(data.facts).refusal : undefined;
  return refusal
    ? { status: "warning", detail: refusal.message, fix: refusal.details.hint }
    : { status: "ok", detail: "Not paused." };
}

export function guard(data: ProfileData): Verdict {
  const { readOnly, allow, confirm, sendsPerHour } = data.profile.settings();
  const repair = "Move it aside, with its -wal and -shm files. That lifts the recipient list and the hidden chats, " +
    "and loses the journal: set the lists again before an agent works here.";
  return unlessDamaged(() => {
    if (existsSync(data.statePath)) data.state.verify();
    const listed = existsSync(data.statePath) ? new ChatList(data.facts, "recipients").ids?.length : undefined;
    const limits = [
      allow ? `only ${allow.join(", ") || "nothing"}` : "every kind",
      listed === undefined ? "to any chat" : `to ${countText(listed, "listed chat")}`,
      `${sendsPerHour} messages an hour`,
      ...confirm ? ["each after your approval"] : [],
    ];
    return {
      status: "ok",
      detail: readOnly ? "Read-only." : `Writes: ${limits.join("; ")}.`,
      facts: { recipients: listed },
    };
  }, repair);
}

function archiveRepair({ command, kind }: Profile): string {
  const moveAside = "move the file aside, with its -wal and -shm files";
  return kind === "bot"
    ? `Stop the bot's commands and ${moveAside}. Then \`${command} store fetch\` each chat again.`
    : `Run \`${command} server stop\` and ${moveAside}. Then \`${command} store restore\` a backup, ` +
      `or fetch it again with \`${command} store fetch --all\`.`;
}

export function archive(data: ProfileData, caller: Caller): Verdict {
  const path = data.accountId === undefined ? undefined : data.archivePath();
  if (!path || !existsSync(path)) return { status: "ok", detail: "None yet: the first command that reads makes it." };
  return unlessDamaged(() => {
    const { database } = data.archive();
    const { messages } = database.get<{ messages: number }>("SELECT count(*) AS messages FROM messages")!;
    // A count would tell an agent of hidden chats.
    if (caller.role === "agent") return { status: "ok", detail: "It can be read." };
    const bytes = statSync(path).size + (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0);
    return {
      status: "ok",
      detail: `${countText(messages, "message")}, ${sizeText(bytes)}, not encrypted, in ${path}.`,
      facts: { messages, bytes, format: database.version },
    };
  }, archiveRepair(data.profile));
}

export async function server(profile: Profile): Promise<Verdict> {
  if (profile.envToken) return { status: "ok", detail: "Not used with MAX_TOKEN." };
  const { running, pid, connected } = await serverStatus(profile, AbortSignal.timeout(SERVER_ANSWER_MS)).catch(
    (error) => {
      const hint = `End it with \`${profile.command} server stop\`; the next command starts another.`;
      throw new MaxError(toMaxError(error).code, "It is running, but does not answer.", { hint });
    },
  );
  const facts = { running, connected };
  if (!running) return { status: "ok", detail: "Not running. It starts when a command needs it, if allowed.", facts };
  if (connected) return { status: "ok", detail: `Running as process ${pid}, and connected.`, facts };
  const fix = `\`${profile.command} server logs\` says why.`;
  return { status: "warning", detail: `Running as process ${pid}, but not connected to MAX.`, fix, facts };
}

export async function boundary({ env }: Profile): Promise<Verdict> {
  if (env.MAX_GATE) {
    const open = countText((await gateActions(env.MAX_GATE)).length, "action");
    const isOwn = statSync(env.MAX_GATE, { throwIfNoEntry: false })?.uid === process.getuid?.();
    const gate = `The gate at ${env.MAX_GATE}, with ${open} open`;
    const facts = { boundary: "gate", sameUser: isOwn };
    if (!isOwn) return { status: "ok", detail: `${gate}. Its checks hold against a shell here.`, facts };
    const fix = "Run the agent as another OS user, or in a container that sees only the socket.";
    return {
      status: "warning",
      detail: `${gate}, but run by this same user, whose shell can go round it.`,
      fix,
      facts,
    };
  }
  return {
    status: "ok",
    detail: "One OS account. The checks stop an agent that was talked into something, but one with a shell can " +
      "lift them. To stop that too, run the agent as another user, behind `max gate`.",
    facts: { boundary: "account", locked: Boolean(env.MAX_PROFILE_LOCK) },
  };
}

/** An earlier format's file. It is never opened. */
export function oldCache({ folders, name }: Profile): Verdict {
  const path = join(folders.cache, `${name}.db`);
  if (!existsSync(path)) return { status: "ok", detail: "None." };
  return {
    status: "warning",
    detail: `${path} is no longer used, and may hold messages.`,
    fix: "Delete it, with any -wal and -shm files beside it. The archive does not need it.",
  };
}
