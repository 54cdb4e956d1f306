/** A server in the test's own process, and a bare client for its socket. */
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Client } from "../../core/actions/client.ts";
import type { Caller } from "../../core/policy/caller.ts";
import { dial, readAddress } from "../../core/serve/address.ts";
import type { LogEntry } from "../../core/serve/log.ts";
import { openClient } from "../../core/serve/open.ts";
import { serve, type ServeOptions } from "../../core/serve/server.ts";
import { type Json, openSandbox, type Sandbox, type SandboxOptions, until } from "../support/sandbox.ts";

export interface Served {
  box: Sandbox;
  path: string;
  log: LogEntry[];
  /** What `serve` came to. */
  ended: Promise<unknown>;
  client(caller?: Caller): Client;
  call: Sandbox["call"];
  caughtUp(times?: number): Promise<void>;
}

export async function served(
  t: { after(hook: () => Promise<void>): void },
  { server, ...options }: SandboxOptions & { server?: Partial<ServeOptions> } = {},
): Promise<Served> {
  const box = await openSandbox({ token: "stored", ...options });
  const stop = new AbortController();
  const log: LogEntry[] = [];
  const ended = serve(box.profile(), { signal: stop.signal, onLog: (entry) => log.push(entry), ...server })
    .catch((error) => error);
  t.after(async () => {
    stop.abort();
    await ended;
    assert.deepEqual(box.max.violations, []);
    box.max.logins.length = 0;
    await box.close();
  });
  const caughtUp = (times = 1) => until(() => log.filter(({ event }) => event === "caught up").length >= times);
  await (server?.background ? until(() => log.length > 0) : caughtUp());
  const client = (caller: Caller = { role: "owner" }) => openClient(box.profile(), caller, { serve: false });
  const call: Served["call"] = (name, parameters = {}, callOptions) => client().call(name, parameters, callOptions);
  return { box, path: readAddress(box.profile())!.path, log, ended, client, call, caughtUp };
}

export class RawClient {
  readonly socket: Socket;
  readonly heard: Json[] = [];
  readonly #answers = new EventEmitter();
  #lastId = 0;

  static async open(path: string): Promise<RawClient> {
    return new RawClient(await dial(path));
  }

  constructor(socket: Socket) {
    this.socket = socket;
    createInterface({ input: socket }).on("error", () => {}).on("line", (line) => {
      if (line.trim() === "") return;
      const message = JSON.parse(line);
      this.heard.push(message);
      if (message.method === undefined) this.#answers.emit(`answer ${message.id}`, message);
    });
  }

  /** Sends any text as a line, and waits for the answer with that id. */
  async line(text: string, id: number | null): Promise<Json> {
    const answer = once(this.#answers, `answer ${id}`);
    this.socket.write(`${text}\n`);
    return (await answer)[0];
  }

  ask(method: string, params: unknown = {}): Promise<Json> {
    const id = ++this.#lastId;
    return this.line(JSON.stringify({ jsonrpc: "2.0", id, method, params }), id);
  }
}

/** Starts `watch` and resolves once it listens. */
export async function watching(client: Client, parameters = {}, onItem?: () => Promise<void>) {
  const events: Json[] = [];
  const notices: string[] = [];
  const stop = new AbortController();
  const ended: Promise<Json> = client.call("watch", parameters, {
    signal: stop.signal,
    onItem(event) {
      events.push(event);
      return onItem?.();
    },
    onNotice: (text) => notices.push(text),
  }).catch((error) => error);
  await until(() => notices.some((text) => text.startsWith("Watching")));
  return { events, notices, ended, stop: () => stop.abort() };
}
