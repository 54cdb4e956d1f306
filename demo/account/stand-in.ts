import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocketServer } from "ws";
import { StateFile } from "../state-file.ts";
import { Connection, type Host } from "./connection.ts";
import { WEB_ORIGIN } from "./http/headers.ts";
import { type HttpHandler, serveHttp } from "./http/routes.ts";
import { type Interceptor, Interceptors } from "./intercept.ts";
import type { Service } from "./operations/operation.ts";
import { type Others, othersOf } from "./others.ts";
import { DEFAULT_READINGS, type Readings } from "./readings.ts";
import { Records } from "./records.ts";
import { demoWorld } from "./world/demo.ts";
import type { World } from "./world/types.ts";

export interface StandInOptions {
  world?: World;
  /** A file that keeps the world between processes. Once it exists it takes the place of `world`. */
  statePath?: string;
  /** Added to every answer and push. */
  latencyMs?: number;
  readings?: Partial<Readings>;
  /** Used if it is free. */
  port?: number;
}

export interface StandIn extends Records, Others {
  /** `ws://127.0.0.1:PORT` */
  readonly url: string;
  /** `http://127.0.0.1:PORT`, which serves uploads, downloads and the login page. */
  readonly origin: string;
  /** The token that logged in when the stand-in started. */
  readonly token: string;
  readonly world: World;
  /** These two may be changed while it runs. */
  readonly readings: Readings;
  latencyMs: number;
  /** The opcodes of `requests`. */
  opcodes(): number[];
  /** How many connections are logged in. */
  online(): number;
  /** Hands requests to `handler`, `times` times or until the returned function is called. */
  intercept(opcode: number, handler: Interceptor, options?: { times?: number }): () => void;
  /** Hands over the HTTP requests whose path starts with `prefix`, such as `/upload` or `/media`. */
  interceptHttp(prefix: string, handler: HttpHandler, options?: { times?: number }): () => void;
  /** Pushes to every connection that is logged in. Opcode 1 is a ping. */
  push(opcode: number, payload?: unknown): void;
  /** Resolves once clients have taken all that was pushed. */
  drained(): Promise<void>;
  dropConnections(): void;
  close(): Promise<void>;
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if (port === 0) throw error;
    return listen(server, 0);
  }
  return (server.address() as AddressInfo).port;
}

/** Starts a strict imitation of MAX on loopback. */
export async function startStandIn(options: StandInOptions = {}): Promise<StandIn> {
  // The port is taken again when it is free, so that links which a client has stored keep working.
  const file = new StateFile<{ port: number; world: World }>(options.statePath);
  const stored = file.load();
  const world = stored?.world ?? options.world ?? demoWorld();
  const server = createServer({ requestTimeout: 0 });
  const port = await listen(server, options.port ?? stored?.port ?? 0);

  const connections = new Set<Connection>();
  const records = new Records();
  const interceptors = new Interceptors<number, Interceptor>();
  const httpInterceptors = new Interceptors<string, HttpHandler>();
  const service: Service = {
    world,
    readings: { ...DEFAULT_READINGS, ...options.readings },
    origin: `http://127.0.0.1:${port}`,
    tracks: new Map(),
    slots: new Map(),
    userAgents: new Set(),
    push: (opcode, payload) => connections.forEach((connection) => connection.push(opcode, payload)),
  };
  const save = () => file.save({ port: stored?.port ?? port, world });
  const host: Host = { service, records, interceptors, connections, save, latencyMs: () => standIn.latencyMs };
  save();

  function fromWebClient({ req }: { req: IncomingMessage }): boolean {
    const allowed = req.headers.origin === WEB_ORIGIN && !req.headers.cookie && !req.url?.includes("?");
    if (!allowed) records.violations.push(`handshake: needs Origin ${WEB_ORIGIN}, and no cookie or query`);
    return allowed;
  }
  const sockets = new WebSocketServer({ server, verifyClient: fromWebClient });
  let opened = 0;
  sockets.on("connection", (socket, { headers }) => {
    connections.add(new Connection(socket, host, ++opened, headers["user-agent"]));
  });
  server.on("request", serveHttp(service, records, httpInterceptors));

  const standIn: StandIn = {
    ...records,
    ...othersOf(service, () => connections.forEach((connection) => connection.end())),
    url: `ws://127.0.0.1:${port}`,
    origin: service.origin,
    token: world.tokens.at(-1) ?? "",
    world,
    readings: service.readings,
    latencyMs: options.latencyMs ?? 0,
    opcodes: () => records.requests.map(({ opcode }) => opcode),
    online: () => [...connections].filter(({ session }) => session.phase === "online").length,
    intercept: (opcode, handler, { times = Infinity } = {}) => interceptors.add(opcode, handler, times),
    interceptHttp: (prefix, handler, { times = Infinity } = {}) => httpInterceptors.add(prefix, handler, times),
    push: service.push,
    async drained() {
      do await sleep(1); while ([...connections].some(({ backlog }) => backlog > 0));
    },
    dropConnections: () => connections.forEach((connection) => connection.drop()),
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
      save();
    },
  };
  return standIn;
}
