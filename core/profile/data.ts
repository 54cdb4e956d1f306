import { existsSync } from "node:fs";
import { join } from "node:path";
import { MaxError } from "../errors.ts";
import { unlistDialogs } from "../policy/chat-lists.ts";
import { Archive } from "../store/archive.ts";
import type { Database } from "../store/sqlite.ts";
import { Facts, openState } from "../store/state.ts";
import type { Profile } from "./profile.ts";

/** A profile's two databases, opened when first used. */
export class ProfileData {
  readonly profile: Profile;
  readonly statePath: string;
  #state: Database | undefined;
  readonly #archives = new Map<string, Archive>();

  constructor(profile: Profile) {
    this.profile = profile;
    this.statePath = join(profile.dataFolder, "state.db");
  }

  get state(): Database {
    return this.#state ??= openState(this.statePath);
  }

  get facts(): Facts {
    return new Facts(this.state, `profile ${this.profile.key}`);
  }

  /** Facts shared by all the profiles of one account. */
  accountFacts(accountId: string): Facts {
    return new Facts(this.state, `${this.profile.kind} ${accountId}`);
  }

  /** The account or bot that this profile last logged in to. */
  get accountId(): string | undefined {
    return this.#state || existsSync(this.statePath) ? this.facts.get<string>("account") : undefined;
  }

  rememberAccount(accountId: string): void {
    const previous = this.accountId;
    if (previous === accountId) return;
    if (previous !== undefined && this.profile.kind === "account") unlistDialogs(this.facts);
    this.facts.set("account", accountId);
  }

  requireAccountId(): string {
    const { accountId, profile } = this;
    if (accountId !== undefined) return accountId;
    const login = profile.kind === "bot" ? "auth set" : "session start";
    throw new MaxError(
      "authentication_error",
      `The profile "${profile.name}" has no archive: it has never logged in.`,
      {
        hint:
          `Log in with \`${profile.command} ${login}\`, or run \`${profile.command} chats list\` once if it has a token.`,
      },
    );
  }

  archivePath(accountId = this.requireAccountId()): string {
    return join(this.profile.dataFolder, "archives", `${this.profile.kind}-${accountId}.db`);
  }

  archive(accountId = this.requireAccountId()): Archive {
    let archive = this.#archives.get(accountId);
    if (!archive) {
      archive = new Archive(this.archivePath(accountId), { keepDeleted: () => this.profile.settings().keepDeleted });
      this.#archives.set(accountId, archive);
    }
    return archive;
  }

  close(): void {
    for (const archive of this.#archives.values()) archive.close();
    this.#archives.clear();
    this.#state?.close();
    this.#state = undefined;
  }
}
