/** Where a profile's server listens, and how to reach it. */
import { lstatSync, readFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { systemCode } from "../errors.ts";
import type { Profile } from "../profile/profile.ts";

/** What a server writes down when it starts. It outlives a crash, so it counts only while its socket answers. */
export interface Address {
  version: 1;
  pid: number;
  path: string;
  /** For a named pipe, which other users can open or take first: both ends must prove that they know this. */
  key?: string;
  leaving?: boolean;
}

/** macOS takes no longer path, and Linux cuts one short without a word. */
export const LONGEST_SOCKET_PATH = 103;

export function runFile(profile: Profile, extension: "sock" | "json" | "log" | "start"): string {
  return join(profile.dataFolder, "run", `${profile.name}.${extension}`);
}

/** Undefined where the socket cannot lie in the state folder: on Windows, and under a long home. */
export function usualSocket(profile: Profile): string | undefined {
  const path = runFile(profile, "sock");
  return process.platform !== "win32" && Buffer.byteLength(path) <= LONGEST_SOCKET_PATH ? path : undefined;
}

export function readAddress(profile: Profile): Address | undefined {
  try {
    return JSON.parse(readFileSync(runFile(profile, "json"), "utf8"));
  } catch {
    return undefined;
  }
}

/** A connection to the profile's server, or undefined when none is running. */
export async function dialServer(profile: Profile): Promise<Socket | undefined> {
  const usual = usualSocket(profile);
  const { path, key } = usual === undefined ? readAddress(profile) ?? {} : { path: usual, key: undefined };
  if (path === undefined) return undefined;
  try {
    // Once a temporary folder has been cleared, another user could listen under the old name.
    if (usual === undefined && key === undefined && lstatSync(path).uid !== process.getuid?.()) return undefined;
    const socket = await dial(path);
    return key === undefined ? socket : await (await import("./pipe-key.ts")).authenticate(socket, key, "client");
  } catch {
    return undefined;
  }
}

export async function isServed(profile: Profile): Promise<boolean> {
  return (await dialServer(profile))?.destroy() !== undefined;
}

export function dial(path: string): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const socket = connect(path, () => resolve(socket));
    socket.on("error", (error) => {
      // The queue of a busy listener is full.
      if (systemCode(error) === "EAGAIN") setTimeout(() => resolve(dial(path)), 10);
      else reject(error);
    });
  });
}
