/** A moderation run, for an account and for a bot. */
import { MaxError, notFound, toMaxError } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import type { MessageRecord } from "../../model.ts";
import { GroupState } from "../../moderation/group-state.ts";
import { type Finding, FLOOD_WINDOW_MS, judge } from "../../moderation/judge.ts";
import { type Measure, measuresFor } from "../../moderation/sanctions.ts";
import type { Step } from "../../policy/step.ts";
import type { Position } from "../../store/message-row.ts";
import { DAY, isoTime } from "../../text/time.ts";
import { currentView } from "../../view/view.ts";
import type { Write } from "../action.ts";
import type { ArchiveContext } from "../context.ts";
import type { List } from "../list.ts";
import { type Case, caseOf, stepOf } from "./cases.ts";
import { type MODERATE_INPUT, MOST_ACTIONS } from "./declarations.ts";
import type { Arrival, ModeratedGroup } from "./group.ts";

export interface Moderated extends List<Case> {
  /** False for a run that only reported. */
  acted: boolean;
  /** How many messages were checked. */
  checked: number;
  since: string;
}

type Input = InputOf<typeof MODERATE_INPUT>;

function comesAfter({ time, id }: MessageRecord, position: Position): boolean {
  return time > position.time || (time === position.time && position.id !== undefined && id > position.id);
}

/** Another admin was quicker. That needs nothing more, and must not hold up this run and every later one. */
function isGoneAlready(thrown: unknown): boolean {
  const { code, details } = toMaxError(thrown);
  return code === "not_found" && details.providerCode !== "chat.not.found";
}

class Run {
  readonly #context: ArchiveContext;
  readonly #group: ModeratedGroup;
  readonly #state: GroupState;
  /** Absent when the run only reports. */
  readonly #write: Write | undefined;
  /** A run that starts past the cursor leaves a gap, so it must not move it. */
  readonly #movesCursor: boolean;
  #actionsLeft: number;
  #after: Position;
  #lastRead = new Set<string>();

  constructor(
    context: ArchiveContext,
    group: ModeratedGroup,
    { sinceTime, allowDangerous, maxActions }: Input,
    write: Write,
  ) {
    this.#context = context;
    this.#group = group;
    this.#state = new GroupState(context.data.facts, group.chat.id);
    this.#write = allowDangerous ? write : undefined;
    this.#actionsLeft = maxActions ?? MOST_ACTIONS;
    const { after } = this.#state.cursor;
    this.#after = sinceTime === undefined ? after ?? { time: Date.now() - DAY } : { time: sinceTime - 1 };
    this.#movesCursor = this.#write !== undefined && this.#after.time <= (after?.time ?? Infinity);
  }

  /** Deals with everything that came after the last round. */
  async round(): Promise<Moderated> {
    const start = this.#after;
    const read = await this.#group.messagesAfter({ time: start.time - FLOOD_WINDOW_MS });
    this.#lastRead = new Set(read.map(({ id }) => id));
    const messages = read.filter((message) => comesAfter(message, start));
    const items = await this.#handle(
      messages,
      read.filter((message) => !comesAfter(message, start)),
      (unfinishedId) => {
        const last = unfinishedId === undefined
          ? messages.at(-1)
          : messages[messages.findIndex(({ id }) => id === unfinishedId) - 1];
        this.#after = last ? { time: last.time, id: last.id } : start;
        if (this.#movesCursor) this.#state.advance(this.#after);
      },
    );
    const since = isoTime(start.id === undefined ? start.time + 1 : start.time);
    return {
      items,
      hasMore: items.some(isPostponed),
      acted: this.#write !== undefined,
      checked: messages.length,
      since,
    };
  }

  /** An edit can turn an innocent message into spam, so it is judged again, as is a message that comes late. */
  async take({ messageId, edited }: Arrival): Promise<Case[]> {
    const message = this.#context.archive.messages.get(this.#group.chat.id, messageId);
    if (!message || (!edited && this.#lastRead.has(messageId))) return [];
    return comesAfter(message, this.#after) ? (await this.round()).items : await this.#handle([message], []);
  }

  /** `onStop` is told the first message that still needs something done, also when a later step fails. */
  async #handle(
    messages: MessageRecord[],
    earlier: MessageRecord[],
    onStop?: (unfinishedId?: string) => void,
  ): Promise<Case[]> {
    const { chat } = this.#group;
    const findings = await this.#judge(messages, earlier);
    const view = currentView(this.#context);
    if (!view.sees(chat.id)) throw notFound(`There is no chat ${chat.id}.`, "`max chats list` shows the chats.");
    const byId = new Map(messages.map((message) => [message.id, message]));
    const pending = this.#write ? measuresFor(findings, messages, this.#state.cursor.removed) : [];
    const steps = pending.slice(0, this.#actionsLeft)
      .map((measure) => ({ ...stepOf(view, chat, measure, byId.get(measure.finding.messageId)!), ...measure }));
    const stop = () => onStop?.(pending[0]?.finding.messageId);
    await this.#carryOut(steps, ({ act, finding }) => {
      if (act === "remove") this.#state.noteRemoval(finding.personId, messages.at(-1)!.time);
      pending.shift();
      stop();
    });
    stop();
    const postponed = new Set(pending.map(({ finding }) => finding));
    const outcomeOf = (finding: Finding) => {
      if (!this.#write || finding.sanction === "report") return "reported";
      return postponed.has(finding) ? "postponed" : "done";
    };
    return findings.map((finding) => caseOf(view, finding, byId.get(finding.messageId)!, outcomeOf(finding)));
  }

  /** Roles cost a request, so they are read only when somebody would be named. */
  async #judge(messages: MessageRecord[], earlier: MessageRecord[]): Promise<Finding[]> {
    const { archive, view } = this.#context;
    const { rules } = this.#state;
    const findings = (exemptIds: string[]) => {
      const { link } = archive.chats.get(this.#group.chat.id) ?? this.#group.chat;
      return judge({ rules, exemptIds, link, person: (id) => archive.people.get(id) }, messages, earlier);
    };
    return findings([view.selfId]).length === 0 ? [] : findings([view.selfId, ...await this.#group.adminIds()]);
  }

  async #carryOut(steps: (Step & Measure)[], onDone: (measure: Measure) => void): Promise<void> {
    const group = this.#group;
    const left = [...steps];
    const finish = () => {
      this.#actionsLeft--;
      onDone(left.shift()!);
    };
    try {
      await this.#write?.(steps, async (permit, { act, finding: { personId, messageId } }) => {
        await (act === "remove" ? group.removePerson(permit, personId) : group.deleteMessage(permit, messageId));
        if (act === "delete") this.#context.archive.messages.remove(group.chat.id, [messageId]);
        finish();
      });
    } catch (error) {
      if (!isGoneAlready(error)) throw error;
      finish();
      await this.#carryOut(left, onDone);
    }
  }
}

function isPostponed({ outcome }: Case): boolean {
  return outcome === "postponed";
}

function* untilSpent(cases: Case[]): Generator<Case> {
  yield* cases;
  if (!cases.some(isPostponed)) return;
  throw new MaxError("rate_limited", "This run has made as many deletions and removals as --max-actions allows.", {
    hint: "Look at what it did, then start it again, with a higher --max-actions if need be.",
  });
}

async function* watch(context: ArchiveContext, group: ModeratedGroup, run: Run): AsyncGenerator<Case> {
  const ended = new AbortController();
  // Listening starts before the first read, so that nothing falls between the two.
  const arrivals = group.arrivals(AbortSignal.any([context.signal, ended.signal]));
  try {
    yield* untilSpent((await run.round()).items);
    context.notice("Watching for new messages. Ctrl-C stops.");
    for await (const arrival of arrivals) yield* untilSpent(await run.take(arrival));
  } finally {
    ended.abort();
  }
}

export function runModeration(context: ArchiveContext, group: ModeratedGroup, input: Input, write: Write) {
  const run = new Run(context, group, input, write);
  return input.watch ? watch(context, group, run) : run.round();
}
