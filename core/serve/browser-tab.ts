/** The little that a hidden browser tab sends after its login. The answers are dropped, apart from their markers. */
import type { Asking } from "../account/asking.ts";
import type { Session } from "../account/session.ts";
import type { ReadOperation } from "../protocol/operation.ts";
import {
  ASSET_TYPES,
  logChatListShown,
  syncAssets,
  syncBanners,
  syncCalls,
  syncFolders,
} from "../protocol/operations/background.ts";
import { sleep } from "../waiting.ts";

const CHAT_LIST_APPEARS_MS = 500;

export class BrowserTab {
  readonly #markers = new Map<string, number>();
  readonly #eventAfterMs: number;
  #opened = false;

  constructor(eventAfterMs = 20_000) {
    this.#eventAfterMs = eventAfterMs;
  }

  /** After every login. Sent together and in this order. */
  async readAfterLogin(session: Session, call: Asking): Promise<void> {
    const sync = async <Input>(
      name: string,
      operation: ReadOperation<Input, number>,
      input: (marker: number) => Input,
    ) => void this.#markers.set(name, await session.read(operation, input(this.#markers.get(name) ?? 0), call));
    await Promise.allSettled([
      sync("folders", syncFolders, Number),
      sync("banners", syncBanners, Number),
      sync("calls", syncCalls, Number),
      ...ASSET_TYPES.map((type) => sync(type, syncAssets, (marker) => ({ type, sync: marker }))),
    ]);
  }

  /** Once in the tab's life: not again after a reconnect, and not at all if the first connection is lost before. */
  async reportOpening(session: Session, call: Asking): Promise<void> {
    if (this.#opened) return;
    this.#opened = true;
    await sleep(this.#eventAfterMs, call.signal);
    const { login: { self }, connection: { openedAt }, openedAt: loggedInAt } = session;
    await session.read(
      logChatListShown,
      { selfId: self.id, openedAt, shownAt: loggedInAt + CHAT_LIST_APPEARS_MS },
      call,
    );
  }
}
