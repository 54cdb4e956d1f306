import type { Account } from "../account/account.ts";
import { ProfileData } from "../profile/data.ts";
import type { Profile } from "../profile/profile.ts";
import { View } from "../view/view.ts";
import type { Action, CallContext } from "./action.ts";
import { ACCOUNT_ACTIONS } from "./catalogue.ts";
import type { AccountContext } from "./context.ts";
import type { Workspace } from "./runner.ts";

/** A profile's account: its databases, and its connection once an action needs one. */
export class AccountWorkspace implements Workspace<AccountContext> {
  readonly catalogue: readonly Action<AccountContext>[] = ACCOUNT_ACTIONS;
  readonly data: ProfileData;
  #account: Promise<Account> | undefined;

  constructor(profile: Profile) {
    this.data = new ProfileData(profile);
  }

  account(): Promise<Account> {
    return this.#account ??= import("../account/account.ts").then(({ Account }) => new Account(this.data));
  }

  async enter<Result>(
    call: CallContext,
    action: Action<AccountContext>,
    use: (context: AccountContext) => Promise<Result>,
  ): Promise<Result> {
    if (call.offline) {
      return await use({ ...call, view: new View(call), archive: this.data.archive() });
    }
    const writes = action.effect === "write";
    const account = await this.account();
    return await account.use(
      call,
      (link) => use({ ...call, view: new View(call, link.selfId), archive: link.archive, link, writes }),
    );
  }

  async close(): Promise<void> {
    await (await this.#account)?.close();
    this.data.close();
  }
}
