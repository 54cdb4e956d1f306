/** The bot's events, each stored before MAX may forget it and handed on until someone has taken it. */
import { checkWords } from "../../../core/policy/decide.ts";
import type { Permit } from "../../../core/policy/permit.ts";
import type { Step } from "../../../core/policy/step.ts";
import { readUpdates, type UpdateBatch, type UpdateRecord } from "../../records/updates.ts";
import { type BotContext, online } from "../context.ts";
import { outlastFaults } from "./faults.ts";

/** One permit and one journal row cover all the polls of a run. */
export const POLLING_STEP: Step = { summary: "Take the bot's events", kind: "account", words: ["read"], slots: 0 };

const [MARKER, SEEN, WAITING] = ["bot marker", "bot seen events", "bot waiting events"];
const SEEN_KEPT = 1000;
const POLL_SECONDS = 30;
const POLL_GAP_MS = 300;
/** A run that takes only what waits must end. */
const MOST_FAULTS_ONCE = 5;

function poll(context: BotContext, permit: Permit, once: boolean): Promise<UpdateBatch> {
  const { profile, archive } = context;
  return outlastFaults(context, once ? MOST_FAULTS_ONCE : Infinity, async () => {
    // The permit is old by now, and a changed setting must still take effect at once.
    const refusal = checkWords({ settings: profile.settings() }, ["read"]);
    if (refusal) throw refusal;
    const parameters = { marker: archive.meta.get(MARKER), timeout: once ? 0 : POLL_SECONDS };
    return readUpdates(await online(context).write(permit, { id: "getUpdates", parameters }, context));
  });
}

/** The batch and its marker commit together. Says whether the poll moved anything on. */
function store({ archive, memory }: BotContext, { updates, marker }: UpdateBatch): boolean {
  const { meta } = archive;
  if (updates.length === 0 && (marker === undefined || marker === meta.get(MARKER))) return false;
  return archive.transaction(() => {
    const seen = new Set(meta.get<string[]>(SEEN));
    const fresh = updates.filter(({ key }) => !seen.has(key) && seen.add(key));
    const moved = fresh.length > 0 || (updates.length > 0 && marker !== undefined && marker !== meta.get(MARKER));
    memory.learnUpdates(fresh);
    meta.set(SEEN, [...seen].slice(-SEEN_KEPT));
    meta.set(WAITING, [...meta.get<UpdateRecord[]>(WAITING) ?? [], ...fresh]);
    if (marker !== undefined) meta.set(MARKER, marker);
    return moved;
  });
}

/** An event stays waiting until the next is asked for, so one that a stopped run had not dealt with comes again. */
export async function* feed(context: BotContext, permit: Permit, once: boolean): AsyncGenerator<UpdateRecord> {
  const { archive, signal } = context;
  const { meta } = archive;
  const waiting = () => meta.get<UpdateRecord[]>(WAITING) ?? [];
  for (let polls = 0, moved = true;; polls++) {
    for (const update of waiting()) {
      yield update;
      signal.throwIfAborted();
      archive.transaction(() => meta.set(WAITING, waiting().filter(({ key }) => key !== update.key)));
    }
    if (once && !moved) return;
    if (polls > 0) await online(context).clock.sleep(POLL_GAP_MS, signal);
    const batch = await poll(context, permit, once);
    // The next poll lets MAX forget these events, so a power cut must not take them back.
    archive.database.exec("PRAGMA synchronous = FULL");
    moved = store(context, batch);
    archive.database.exec("PRAGMA synchronous = NORMAL");
  }
}
