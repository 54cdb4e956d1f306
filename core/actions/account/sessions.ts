import { toMaxError } from "../../errors.ts";
import { endOtherSessions, listSessions, type SessionRecord } from "../../protocol/operations/account.ts";
import { isoTime } from "../../text/time.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import type { List } from "../list.ts";

export type Session = Omit<SessionRecord, "time"> & { time?: string };

export async function list(context: AccountContext): Promise<List<Session>> {
  const sessions = await online(context).read(listSessions, undefined, context);
  const items = sessions.map((session) => ({ ...session, time: session.time ? isoTime(session.time) : undefined }));
  return { items, hasMore: false };
}

export async function endOthers(context: AccountContext, _input: unknown, write: Write): Promise<{ ended: true }> {
  const link = online(context);
  const step = { summary: "Log out every other device, the phone too", slots: 0 };
  const [answer] = await write([step], (permit) => link.write(permit, endOtherSessions, undefined, context));
  try {
    if (answer?.token !== undefined) await link.replaceToken(answer.token, context);
  } catch (thrown) {
    const error = toMaxError(thrown);
    const next = `log in again with \`${context.profile.command} session start\``;
    throw error.with({
      hint:
        `The other devices are logged out, but this one's new token is not saved. ${error.details.hint} Then ${next}.`,
    });
  }
  return { ended: true };
}
