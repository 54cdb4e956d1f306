import { join } from "node:path";
import { MaxError } from "../errors.ts";
import { MAX_SOCKET_URL } from "../protocol/web-client.ts";
import type { Environment } from "./environment.ts";
import { type Folders, foldersOf, namespaceOf, standardFolders } from "./folders.ts";
import { DEMO_PROFILE, profileName } from "./name.ts";
import { readDefaultProfile, readSettingsFile, type Settings, settingsOf } from "./settings.ts";

export type ProfileKind = "account" | "bot";

export interface StandInHandle {
  url: string;
  token: string;
  close(): Promise<void>;
}

/** Starts the embedded stand-in, with its state in `folder`. It is passed in because core does not know the demo. */
export type StandInStarter = (kind: ProfileKind, folder: string) => Promise<StandInHandle>;

export interface ProfileOptions {
  /** Else the lock, `MAX_PROFILE`, `defaultProfile` or `default`. */
  name?: string;
  kind?: ProfileKind;
  env?: Environment;
  startStandIn?: StandInStarter;
}

const SERVICES = {
  account: { url: MAX_SOCKET_URL, scheme: "ws", endpoint: "MAX_ENDPOINT", token: "MAX_TOKEN" },
  bot: { url: "https://platform-api2.max.ru", scheme: "http", endpoint: "MAX_BOT_ENDPOINT", token: "MAX_BOT_TOKEN" },
};

function loopbackEndpoint(kind: ProfileKind, env: Environment): string | undefined {
  const { scheme, endpoint } = SERVICES[kind];
  const typed = env[endpoint];
  if (!typed) return undefined;
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  const loopback = url && /^(127(\.\d+){3}|\[::1\]|localhost)$/.test(url.hostname) && !url.username && !url.password;
  if (loopback && [`${scheme}:`, `${scheme}s:`].includes(url.protocol)) return url.href.replace(/\/$/, "");
  throw new MaxError("configuration_error", `${endpoint} takes only an address on this machine.`, {
    hint: `Set it to ${scheme}://127.0.0.1:PORT, or unset it to reach MAX.`,
  });
}

function chooseName(asked: string | undefined, env: Environment, settingsPath: string): string {
  const typed = asked ?? (env.MAX_PROFILE || undefined);
  if (!env.MAX_PROFILE_LOCK) return profileName(typed ?? readDefaultProfile(settingsPath) ?? "default");
  const locked = profileName(env.MAX_PROFILE_LOCK);
  if (typed === undefined || profileName(typed) === locked) return locked;
  throw new MaxError("permission_error", `MAX_PROFILE_LOCK keeps this process in the profile "${locked}".`, {
    hint: "Leave out the profile's name.",
  });
}

/** Where one profile's account or bot keeps its things and what it connects to. Making one opens nothing. */
export class Profile {
  readonly name: string;
  readonly kind: ProfileKind;
  /** `work` or `bot:work`: whose rows these are in the state database. */
  readonly key: string;
  readonly env: Environment;
  readonly folders: Folders;
  /** Holds the state database, archives, locks and sockets of this namespace. */
  readonly dataFolder: string;
  readonly settingsPath: string;
  readonly credentialsPath: string;
  /** The keychain entry. */
  readonly secretEntry: string;
  /** Not meaningful for the demo, whose stand-in has its own address and token. */
  readonly endpoint: string;
  readonly isLoopback: boolean;
  readonly isDemo: boolean;
  /** From `MAX_TOKEN` or `MAX_BOT_TOKEN`: it wins over the keychain and is never saved. */
  readonly envToken: string | undefined;
  readonly #startStandIn: StandInStarter | undefined;

  constructor({ name, kind = "account", env = process.env, startStandIn }: ProfileOptions = {}) {
    this.kind = kind;
    this.env = env;
    this.folders = foldersOf(env);
    this.#startStandIn = startStandIn;
    this.name = chooseName(name, env, join(this.folders.config, "config.json"));
    this.key = kind === "bot" ? `bot:${this.name}` : this.name;
    this.isDemo = this.name === DEMO_PROFILE;
    const loopback = this.isDemo ? undefined : loopbackEndpoint(kind, env);
    const namespace = this.isDemo ? { data: "demo", secrets: "demo" } : namespaceOf(this.folders, loopback);
    this.endpoint = this.isDemo ? `${SERVICES[kind].scheme}://127.0.0.1` : loopback ?? SERVICES[kind].url;
    this.isLoopback = this.isDemo || loopback !== undefined;
    this.envToken = this.isDemo ? undefined : env[SERVICES[kind].token]?.trim() || undefined;
    this.dataFolder = join(this.folders.state, namespace?.data ?? "");
    this.secretEntry = namespace ? `${this.key}@${namespace.secrets}` : this.key;
    const settingsFolder = this.isDemo ? this.dataFolder : this.folders.config;
    this.settingsPath = join(settingsFolder, "config.json");
    this.credentialsPath = join(settingsFolder, "credentials.json");
  }

  /** Read afresh each time, so that a change reaches a running server at once. */
  settings(): Settings {
    return settingsOf(readSettingsFile(this.settingsPath), this.name, this.kind);
  }

  /** The account or the bot of the same name. */
  as(kind: ProfileKind): Profile {
    return new Profile({ name: this.name, kind, env: this.env, startStandIn: this.#startStandIn });
  }

  /** Where no attachment may come from. */
  get ownFolders(): string[] {
    return [...Object.values(this.folders), ...Object.values(standardFolders())];
  }

  /** How this profile is named on a command line: `max`, `max work` or `max work bot`. */
  get command(): string {
    return `max${this.name === "default" ? "" : ` ${this.name}`}${this.kind === "bot" ? " bot" : ""}`;
  }

  /** The demo's stand-in, started in this process. */
  startStandIn(): Promise<StandInHandle> {
    if (this.#startStandIn) return this.#startStandIn(this.kind, this.dataFolder);
    throw new MaxError("configuration_error", "The demo's stand-in is not available to this program.", {
      hint: "Run the demo from the command line.",
    });
  }
}
