/** Where a profile's token comes from, and where one that MAX has replaced goes. */
import { MaxError } from "../errors.ts";
import type { Profile, StandInHandle } from "../profile/profile.ts";
import type { Secrets, StoredToken } from "../profile/secrets/mod.ts";
import type { Asking } from "./asking.ts";

export class TokenSource {
  readonly #profile: Profile;
  #standIn: StandInHandle | undefined;
  /** The successor of a token that is never saved. */
  #unsaved: string | undefined;
  #stored: StoredToken | undefined;

  constructor(profile: Profile) {
    this.#profile = profile;
  }

  async read({ background }: Asking): Promise<{ url: string; token: string }> {
    const { isDemo, envToken, endpoint, secretEntry, name, command } = this.#profile;
    if (isDemo) return this.#standIn ??= await this.#profile.startStandIn();
    if (envToken !== undefined) return { url: endpoint, token: this.#unsaved ?? envToken };
    // A reconnect at night must not depend on a keychain that has locked meanwhile.
    if (!background || !this.#stored) this.#stored = await (await this.#secrets()).read(secretEntry);
    if (this.#stored) return { url: endpoint, token: this.#stored.token };
    throw new MaxError("authentication_error", `The profile "${name}" is not logged in.`, {
      hint: `Log in with \`${command} session start\`, or look around first with \`max demo\`.`,
    });
  }

  async replace(token: string, { notice }: Asking): Promise<void> {
    const { isDemo, envToken, secretEntry } = this.#profile;
    if (isDemo) return;
    if (envToken === undefined) {
      this.#stored = { token, store: await (await this.#secrets()).write(secretEntry, token, this.#stored) };
      return;
    }
    this.#unsaved = token;
    notice?.("MAX has issued a newer token. It was not saved, because this one comes from MAX_TOKEN.");
  }

  /** Stops the demo's stand-in, whose state the next holder of the lock reads. */
  async close(): Promise<void> {
    const standIn = this.#standIn;
    this.#standIn = this.#stored = undefined;
    await standIn?.close();
  }

  async #secrets(): Promise<Secrets> {
    return (await import("../profile/secrets/mod.ts")).openSecrets(this.#profile);
  }
}
