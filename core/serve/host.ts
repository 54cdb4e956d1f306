/** Runs the actions that come over sockets. They pass the same runner and guard as any other call. */
import type { Socket } from "node:net";
import { type CallOptions, type CallParameters, mapFields } from "../actions/client.ts";
import { runAction } from "../actions/runner.ts";
import type { AccountWorkspace } from "../actions/workspace.ts";
import { badInput, MaxError } from "../errors.ts";
import { checkInput } from "../input/check.ts";
import { type Caller, narrowCaller } from "../policy/caller.ts";
import { VERSION } from "../runtime.ts";
import { sleep, unlessAborted } from "../waiting.ts";
import { type Hello, HELLO_INPUT, type Welcome } from "./hello.ts";
import { Peer, type PeerLimits, type RequestId } from "./peer.ts";
import { Transfers } from "./transfers.ts";

const LIMITS: PeerLimits = { lineBytes: 4 * 1024 * 1024, lineMs: 30_000, requestsAtOnce: 32 };
const PROGRESS_MS = 50;
const GRACE_MS = 3000;

interface Guest {
  peer: Peer;
  caller: Caller;
  asked: Hello;
  calls: Map<RequestId, AbortController>;
}

export interface HostOptions {
  workspace: AccountWorkspace;
  /** Asked at each `hello`. */
  state(): Pick<Welcome, "connected" | "leaving">;
}

export class Host {
  /** When a client last spoke or a call last ended, on the monotonic clock. */
  lastActive = performance.now();
  readonly #options: HostOptions;
  readonly #transfers = new Transfers();
  readonly #sockets = new Set<Socket>();
  readonly #calls = new Map<AbortController, Promise<unknown>>();
  #stopped: MaxError | undefined;

  constructor(options: HostOptions) {
    this.#options = options;
  }

  get isBusy(): boolean {
    return this.#calls.size > 0;
  }

  /** `first` is a hello that the client cannot take back. */
  accept(socket: Socket, first: Hello = {}): void {
    const peer: Peer = new Peer(socket, {
      request: (method, params, id) => this.#request(guest, method, params, id),
      notification: (method, params) => {
        const { id, ticket } = Object(params);
        if (method === "cancel") guest.calls.get(id)?.abort(new MaxError("cancelled", "Cancelled."));
        else if (method === "file.channel") this.#transfers.arrive(ticket, socket, peer);
        else throw badInput("A request needs an id.", "Only `cancel` is sent without one.");
      },
    }, LIMITS);
    const guest: Guest = { peer, caller: { role: "owner" }, asked: {}, calls: new Map() };
    narrow(guest, first);
    this.#sockets.add(socket);
    peer.gone.then(() => {
      this.#sockets.delete(socket);
      for (const call of guest.calls.values()) call.abort(new MaxError("cancelled", "The caller has gone."));
    });
  }

  /** Gives running calls a moment to finish, so that a send under way is not left unknown, then ends them. */
  async stop(reason: MaxError): Promise<void> {
    this.#stopped = reason;
    const grace = new AbortController();
    const settled = () =>
      Promise.race([Promise.allSettled(this.#calls.values()), sleep(GRACE_MS, grace.signal).catch(() => {})]);
    await settled();
    for (const call of this.#calls.keys()) call.abort(reason);
    await settled();
    // The answers are written a turn after their calls end.
    await sleep(0);
    grace.abort();
    for (const socket of this.#sockets) socket.destroy();
  }

  async #request(guest: Guest, method: string, params: unknown, id: RequestId): Promise<unknown> {
    if (method === "hello") return this.#greet(guest, params);
    if (method === "file.outcome") return await this.#transfers.outcome(Object(params).ticket);
    if (this.#stopped) throw this.#stopped;
    if (guest.calls.has(id)) throw badInput("A request with that id is still running.", "Give each its own id.");
    const call = new AbortController();
    const running = this.#run(guest, method, params as CallParameters, id, call.signal);
    guest.calls.set(id, call);
    this.#calls.set(call, running);
    try {
      return await running;
    } finally {
      // Whatever the action left running, such as a subscription, ends with it.
      call.abort(new MaxError("cancelled", "The call has ended."));
      guest.calls.delete(id);
      this.#calls.delete(call);
      this.lastActive = performance.now();
    }
  }

  #greet(guest: Guest, params: unknown): Welcome {
    const hello = checkInput(HELLO_INPUT, params);
    narrow(guest, hello);
    // Asking for the status does not keep a server from leaving.
    if (hello.role) this.lastActive = performance.now();
    const { name: profile } = this.#options.workspace.data.profile;
    return { version: VERSION, profile, pid: process.pid, actions: guest.caller.actions, ...this.#options.state() };
  }

  async #run(
    guest: Guest,
    method: string,
    params: CallParameters,
    id: RequestId,
    signal: AbortSignal,
  ): Promise<unknown> {
    const { peer, caller, asked } = guest;
    const { workspace } = this.#options;
    const options: CallOptions = {
      signal,
      offline: asked.offline,
      dryRun: asked.dryRun,
      ...asked.remarks && remarks(peer, id),
    };
    if (!asked.collect) {
      options.onItem = async (item) => {
        const room = peer.notify("event", { id, item });
        if (room) await unlessAborted(room, signal);
      };
    }
    let parameters = params;
    if (asked.files && typeof params === "object" && params !== null && !Array.isArray(params)) {
      const shape = workspace.catalogue.find(({ name }) => name === method)?.input ?? {};
      let index = 0;
      parameters = await mapFields(
        shape,
        params,
        "file",
        (file) => this.#transfers.inputFile(file, index++, peer, signal),
      );
      options.save = (file) => this.#transfers.save(file, peer, signal);
    }
    return await runAction(workspace, caller, method, parameters, options);
  }
}

function narrow(guest: Guest, hello: Hello): void {
  guest.caller = narrowCaller(guest.caller, hello);
  guest.asked = { ...guest.asked, ...hello };
}

/** Progress and traces are dropped rather than queued for a client that does not read. */
function remarks(peer: Peer, id: RequestId): CallOptions {
  let progressAt = -Infinity;
  return {
    onNotice: (text) => void peer.notify("notice", { id, text }),
    onTrace: (entry) => void (peer.congested || peer.notify("trace", { id, entry })),
    onProgress(progress) {
      if (peer.congested || performance.now() - progressAt < PROGRESS_MS) return;
      progressAt = performance.now();
      peer.notify("progress", { id, progress });
    },
  };
}
