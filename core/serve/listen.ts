import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { MaxError, systemCode } from "../errors.ts";
import { PRIVATE_FILE, writePrivateFile } from "../profile/private-files.ts";
import type { Profile } from "../profile/profile.ts";
import { type Address, LONGEST_SOCKET_PATH, runFile, usualSocket } from "./address.ts";
import { authenticate } from "./pipe-key.ts";

/** Lets a download read on while the caller writes. It also bounds what a client that does not read can make us hold. */
const BUFFER_BYTES = 1024 * 1024;

/** Listens on a socket that is private from its first moment, or on a pipe. */
export async function listenAt(path: string, accept: (socket: Socket) => void): Promise<Server> {
  const server = createServer(
    { allowHalfOpen: true, highWaterMark: BUFFER_BYTES },
    (socket) => accept(socket.on("error", () => {})),
  );
  const umask = process.umask(0o777 & ~PRIVATE_FILE);
  try {
    await once(server.listen(path), "listening");
    // Running out of descriptors fails one client, not the server.
    return server.on("error", () => {});
  } catch (error) {
    throw new MaxError("configuration_error", `Cannot listen on ${path} (${systemCode(error)}).`, {
      hint: "Check that the folder exists and is yours to write in.",
    });
  } finally {
    process.umask(umask);
  }
}

export interface Listener {
  path: string;
  /** Its socket or its state folder has been removed, so nobody can reach it any more. */
  readonly isOrphaned: boolean;
  /** Tells `server stop` that it need only wait. */
  markLeaving(): void;
  close(): void;
}

function chooseAddress(profile: Profile): Address {
  const address = { version: 1, pid: process.pid } as const;
  if (process.platform === "win32") {
    const [name, key] = [16, 32].map((size) => randomBytes(size).toString("hex"));
    return { ...address, path: `\\\\.\\pipe\\max-${name}`, key };
  }
  const temporary = Buffer.byteLength(tmpdir()) < LONGEST_SOCKET_PATH - 20 ? tmpdir() : "/tmp";
  return { ...address, path: usualSocket(profile) ?? join(mkdtempSync(join(temporary, "max-")), "sock") };
}

/** The caller holds the profile's lock, so a socket that is already there is a dead server's. */
export async function listenFor(profile: Profile, accept: (socket: Socket) => void): Promise<Listener> {
  const address = chooseAddress(profile);
  const { path, key } = address;
  const file = runFile(profile, "json");
  if (key === undefined) rmSync(path, { force: true });
  writePrivateFile(file, JSON.stringify(address));
  const server = await listenAt(
    path,
    key ? (socket) => authenticate(socket, key, "server").then(accept, () => {}) : accept,
  );
  const isOrphaned = () => !existsSync(file) || (key === undefined && !existsSync(path));
  return {
    path,
    get isOrphaned() {
      return isOrphaned();
    },
    markLeaving() {
      try {
        if (!isOrphaned()) writePrivateFile(file, JSON.stringify({ ...address, leaving: true }));
      } catch {
        // A full disk must not keep the running calls from finishing.
      }
    },
    close() {
      server.close();
      rmSync(file, { force: true });
      if (key === undefined) {
        rmSync(path === usualSocket(profile) ? path : dirname(path), { recursive: true, force: true });
      }
    },
  };
}
