/**
 * Serves a profile to another OS user. Each connection is relayed to the profile's server after a `hello` of the gate's
 * own, which the far side can narrow but never undo. So there is no second guard and no second connection.
 */
import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { resolve } from "node:path";
import { ACCOUNT_ACTIONS } from "../actions/catalogue.ts";
import { AccountWorkspace } from "../actions/workspace.ts";
import { badInput, MaxError, toMaxError } from "../errors.ts";
import { agentWith, type Switches } from "../policy/switches.ts";
import type { Profile } from "../profile/profile.ts";
import { dial, LONGEST_SOCKET_PATH } from "./address.ts";
import type { Hello } from "./hello.ts";
import { Host } from "./host.ts";
import { listenAt } from "./listen.ts";
import { Peer } from "./peer.ts";
import { loadAhead, reach } from "./reach.ts";

export interface GateOptions {
  socket: string;
  group?: string;
  switches: Switches;
  serve?: boolean;
}

export interface Gate {
  path: string;
  close(): Promise<void>;
}

const GROUP_SOCKET = 0o660;
const MOST_CLIENTS = 64;
/** Reads that hand over the archive whole, tell of other devices, or put the account at risk when repeated. */
const CLOSED_READS = /^(store\.(?!status)|account\.sessions\.|contacts\.lookup)/;

/** The writes that `max mcp` opens with the same flags, and the reads that a shell has beyond its tools. */
function helloOf(profile: Profile, switches: Switches): Hello {
  const { actions: tools = [], confirm } = agentWith(ACCOUNT_ACTIONS, switches, profile.settings().mcpTools);
  const reads = ACCOUNT_ACTIONS.filter(({ effect, name }) => effect === "read" && !CLOSED_READS.test(name));
  const actions = [...new Set([...tools, ...reads.map(({ name }) => name)])];
  return { role: "agent", actions, confirm };
}

export async function openGate(profile: Profile, options: GateOptions): Promise<Gate> {
  const path = resolve(options.socket);
  profile.settings();
  await clearPlace(path);
  await loadAhead();
  const workspace = new AccountWorkspace(profile);
  const route = { profile, serve: options.serve, local: () => Promise.resolve(workspace) };
  // Where no server may run, the gate holds the connection as any other command would.
  const account = await workspace.account();
  const host = new Host({ workspace, state: () => ({ connected: account.isConnected }) });
  const clients = new Set<Socket>();

  async function admit(client: Socket): Promise<void> {
    const hello = helloOf(profile, options.switches);
    const remote = profile.envToken === undefined ? await reach(route, hello) : undefined;
    if (client.destroyed) return void remote?.socket.destroy();
    if (!remote) return host.accept(client, hello);
    remote.peer.release();
    client.on("close", () => remote.socket.destroySoon());
    remote.socket.on("close", () => remote.socket.readableEnded || client.destroy());
    client.pipe(remote.socket).pipe(client);
  }

  const server = await listenAt(path, (client) => {
    clients.add(client.on("close", () => clients.delete(client)));
    admit(client).catch((error) => refuseAll(client, toMaxError(error)));
  });
  server.maxConnections = MOST_CLIENTS;
  async function close(): Promise<void> {
    const stopped = new MaxError("network_error", "The gate was closed.", {
      hint: "The owner starts it with `max gate`.",
    });
    server.close();
    rmSync(path, { force: true });
    account.events.fail(stopped);
    await host.stop(stopped);
    for (const client of clients) client.destroy();
    await workspace.close();
  }
  try {
    if (options.group !== undefined) giveToGroup(path, options.group);
    chmodSync(path, GROUP_SOCKET);
    return { path, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function refuseAll(client: Socket, error: MaxError): void {
  const refuse = () => Promise.reject(error);
  new Peer(client, { request: refuse, notification: refuse }, {
    lineBytes: 64 * 1024,
    lineMs: 5000,
    requestsAtOnce: 1,
  });
}

/** Removes the socket of a gate that has died, and nothing else. */
async function clearPlace(path: string): Promise<void> {
  if (process.platform === "win32") throw badInput("The gate needs Unix sockets.", "Run it in WSL, or use `max mcp`.");
  if (Buffer.byteLength(path) > LONGEST_SOCKET_PATH) {
    throw badInput(`A socket's path holds at most ${LONGEST_SOCKET_PATH} bytes.`, "Choose a shorter one.");
  }
  const there = lstatSync(path, { throwIfNoEntry: false });
  if (!there) return;
  if (!there.isSocket()) throw badInput(`${path} exists and is not a socket.`, "Choose another path.");
  const live = await dial(path).then((socket) => socket.destroy(), () => undefined);
  if (live) throw badInput(`Something already listens on ${path}.`, "Stop it, or choose another path.");
  rmSync(path);
}

/** Only the system's own tool knows every source of group names. */
function giveToGroup(path: string, group: string): void {
  try {
    execFileSync("chgrp", ["-h", "--", group, path], { stdio: "ignore", env: { PATH: "/usr/bin:/bin" } });
  } catch {
    throw badInput(
      `The socket cannot be given to the group "${group}".`,
      "The group must exist, and you must be in it.",
    );
  }
}
