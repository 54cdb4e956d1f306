/** Finds the server or the gate for a call, starting or replacing the server where needed. */
import type { Socket } from "node:net";
import type { Action } from "../actions/action.ts";
import type { CallOptions, CallParameters } from "../actions/client.ts";
import type { AccountWorkspace } from "../actions/workspace.ts";
import { MaxError, systemCode } from "../errors.ts";
import type { Caller } from "../policy/caller.ts";
import type { Profile } from "../profile/profile.ts";
import { VERSION } from "../runtime.ts";
import { dial, dialServer } from "./address.ts";
import type { Hello, Welcome } from "./hello.ts";
import { Hangup } from "./peer.ts";
import { RemoteCall } from "./remote.ts";

export interface Route {
  profile: Profile;
  serve: boolean | undefined;
  local(): Promise<AccountWorkspace>;
}

interface Call {
  name: string;
  action: Action | undefined;
  parameters: CallParameters;
  options: CallOptions;
}

const GREETINGS = 5;

/** For a process that lives on: an upgrade takes away the files of the parts that reach the next server. */
export async function loadAhead(): Promise<void> {
  await Promise.all([import("./start.ts"), import("./control.ts")]);
}

export async function dialGate(path: string): Promise<Socket> {
  try {
    return await dial(path);
  } catch (error) {
    const denied = systemCode(error) === "EACCES";
    throw new MaxError(
      denied ? "permission_error" : "network_error",
      `The gate at ${path} cannot be reached (${systemCode(error)}).`,
      {
        hint: denied
          ? "This user must be in the gate's group, and able to enter its folder."
          : "The owner starts it with `max gate`.",
      },
    );
  }
}

function serverGone({ command }: Profile): MaxError {
  return new MaxError("network_error", "The background server went away.", {
    hint: `Run the command again. \`${command} server logs\` may say what happened.`,
  });
}

/** Versions are compared part by part. Two installations must not keep replacing each other's server. */
function isOlder(version: string): boolean {
  const [theirs, ours] = [version, VERSION].map((one) => one.replace(/\d+/g, (part) => part.padStart(6, "0")));
  return theirs! < ours!;
}

function checkGateProfile({ profile: served }: Welcome, { name }: Profile): void {
  if (name === "default" || name === served) return;
  throw new MaxError("permission_error", `This gate serves the profile "${served}" only.`, {
    hint: "Leave out the profile's name.",
  });
}

/** A greeted connection, or undefined when this process has taken the lock and is to connect by itself. */
export async function reach(route: Route, hello: Hello, options: CallOptions = {}): Promise<RemoteCall | undefined> {
  const { profile } = route;
  const gate = profile.env.MAX_GATE;
  const dialAgain = async () =>
    gate ? await dialGate(gate) : await dialServer(profile) ?? Promise.reject(serverGone(profile));
  for (let tries = 0; tries < GREETINGS; tries++) {
    const socket = gate
      ? await dialGate(gate)
      : await dialServer(profile) ?? await (await import("./start.ts")).serverOrLock(route, options);
    if (!socket) return undefined;
    const remote = new RemoteCall(socket, options, dialAgain);
    try {
      const welcome = await remote.greet(hello);
      if (gate) checkGateProfile(welcome, profile);
      if (!welcome.leaving && (gate || !isOlder(welcome.version))) return remote;
      socket.destroy();
      if (gate) continue;
      const { awaitExit, stopServer } = await import("./control.ts");
      await (welcome.leaving ? awaitExit(profile, welcome.pid) : stopServer(profile));
    } catch (error) {
      socket.destroy();
      if (!(error instanceof Hangup)) throw error;
    }
  }
  throw serverGone(profile);
}

export async function callRemotely(
  route: Route & { caller: Caller },
  call: Call,
): Promise<{ result: unknown } | undefined> {
  const { caller, profile } = route;
  const { name, action, parameters, options } = call;
  const { offline, dryRun, onItem, signal } = options;
  const { role, confirm, actions } = caller;
  const hello = {
    role,
    confirm,
    actions: actions?.slice(),
    offline,
    dryRun,
    collect: !onItem,
    remarks: true,
    files: true,
  };
  for (let tries = 1;; tries++) {
    const remote = await reach(route, hello, options);
    try {
      return remote && { result: await remote.call(name, action, parameters) };
    } catch (error) {
      if (!(error instanceof Hangup)) throw error;
      if (action?.effect === "write" && !dryRun) {
        throw new MaxError("outcome_unknown", "The background server went away, so the outcome is unknown.", {
          hint:
            `Check before trying again: \`${profile.command} sends list\` shows what was done, and the id to repeat a send by.`,
        });
      }
      signal?.throwIfAborted();
      // A watch that simply began again would skip what came in between.
      if (remote?.delivered || name === "watch" || tries > 1) throw serverGone(profile);
    }
  }
}
