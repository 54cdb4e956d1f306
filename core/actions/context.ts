import type { Link } from "../account/link.ts";
import { badInput } from "../errors.ts";
import type { Archive } from "../store/archive.ts";
import type { View } from "../view/view.ts";
import { type CallContext, declarers } from "./action.ts";

/** What an action of an account or of a bot reads through. */
export interface ArchiveContext extends CallContext {
  /** Everything that a caller is told comes through here. */
  view: View;
  archive: Archive;
}

export interface AccountContext extends ArchiveContext {
  /** The live connection. Absent with `--offline`, and for an action that needs only the archive. */
  link?: Link;
  /** The action is a write, so a name must not be resolved against what may be out of date. */
  writes?: boolean;
}

export const { readAction, writeAction } = declarers<AccountContext>();

/** The connection, for what the archive cannot answer. */
export function online({ link }: AccountContext): Link {
  if (link) return link;
  throw badInput("The archive cannot answer this.", "Leave out --offline.");
}
