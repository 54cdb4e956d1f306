import { homedir, userInfo } from "node:os";
import { join, relative, resolve } from "node:path";
import type { Environment } from "./environment.ts";

export interface Folders {
  config: string;
  state: string;
  cache: string;
}

function platformFolders(home: string, env: Environment): Folders {
  if (process.platform === "darwin") {
    const support = join(home, "Library", "Application Support", "max-cli");
    return { config: support, state: support, cache: join(home, "Library", "Caches", "max-cli") };
  }
  if (process.platform === "win32") {
    const local = join(env.LOCALAPPDATA || join(home, "AppData", "Local"), "max-cli");
    const config = join(env.APPDATA || join(home, "AppData", "Roaming"), "max-cli");
    return { config, state: join(local, "Data"), cache: join(local, "Cache") };
  }
  return {
    config: resolve(env.XDG_CONFIG_HOME || join(home, ".config"), "max-cli"),
    state: resolve(env.XDG_DATA_HOME || join(home, ".local", "share"), "max-cli"),
    cache: resolve(env.XDG_CACHE_HOME || join(home, ".cache"), "max-cli"),
  };
}

/** The folders that no variable has moved. */
export function standardFolders(): Folders {
  try {
    return platformFolders(userInfo().homedir, {});
  } catch {
    // A container's user may have no entry in the system's list.
    return platformFolders(homedir(), {});
  }
}

export function foldersOf(env: Environment): Folders {
  const usual = platformFolders((process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir(), env);
  return {
    config: resolve(env.MAX_CONFIG_DIR || usual.config),
    state: resolve(env.MAX_STATE_DIR || usual.state),
    cache: resolve(env.MAX_CACHE_DIR || usual.cache),
  };
}

/** FNV-1a. Loading `node:crypto` would cost every command more than all its other set-up. */
export function shortHash(...parts: string[]): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(parts.join("\0"))) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

export interface Namespace {
  /** Stays the same when both folders move together, so that a copied or mounted archive still opens. */
  data: string;
  /** Changes with either folder, since the settings and the recipients that guard a token live there. */
  secrets: string;
}

/** Another endpoint or moved folders get tokens and archives of their own. Undefined for the standard set-up. */
export function namespaceOf({ config, state }: Folders, endpoint = ""): Namespace | undefined {
  const standard = standardFolders();
  if (endpoint === "" && config === standard.config && state === standard.state) return undefined;
  const settingsPlace = config === standard.config ? "" : relative(state, config).replaceAll("\\", "/");
  return { data: shortHash(endpoint, settingsPlace), secrets: shortHash(endpoint, config, state) };
}
