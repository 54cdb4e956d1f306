/** A report is built from an allow-list: whatever is not named here stays out of it. */
import { existsSync } from "node:fs";
import { textFile } from "../../core/files.ts";
import type { InputOf } from "../../core/input/fields.ts";
import { fileSink } from "../../core/media/save.ts";
import { Journal, type JournalRow } from "../../core/policy/journal.ts";
import { ProfileData } from "../../core/profile/data.ts";
import type { Profile } from "../../core/profile/profile.ts";
import type { REPORT_INPUT } from "../areas/diagnostics.ts";
import { examineAll, examinedProfile } from "../diagnostics/examination.ts";
import { readRuns } from "../diagnostics/runs.ts";
import type { Invocation } from "../invocation.ts";
import { line } from "../terminal/line.ts";

const FORMAT = 1;
const RECENT = 20;

/** Numbers ids in the order met. A hash would not do: ids are few enough to try them all. */
function labeller(kind: string): (id: string | null | undefined) => string | undefined {
  const labels = new Map<string, string>();
  return (id) => {
    if (id === null || id === undefined) return undefined;
    if (!labels.has(id)) labels.set(id, `${kind}-${labels.size + 1}`);
    return labels.get(id);
  };
}

/** Nothing when the state cannot be read, which the findings say. */
function recentWrites(profile: Profile): JournalRow[] {
  const data = new ProfileData(profile);
  try {
    return existsSync(data.statePath) ? new Journal(data.state, profile.key).list(RECENT, []) : [];
  } catch {
    return [];
  } finally {
    data.close();
  }
}

export async function createReport(cli: Invocation, { online, output }: InputOf<typeof REPORT_INPUT>): Promise<void> {
  const save = fileSink(output);
  const findings = await examineAll(cli, online);
  const profile = examinedProfile(cli);
  const [chatLabel, messageLabel] = [labeller("chat"), labeller("message")];
  const now = new Date();
  // An exact time would find the message, and so the sender, in a public chat.
  const minutesAgo = (time: string) => Math.round((now.getTime() - Date.parse(time)) / 60_000);
  const report = {
    version: FORMAT,
    findings: findings.map(({ check, status, facts, error }) => ({ check, status, facts, error })),
    runs: readRuns(profile).slice(0, RECENT).map(({ time, maxVersion, command, given, ms, exit, error, trace }) => (
      { minutesAgo: minutesAgo(time), maxVersion, command, given, ms, exit, error, trace }
    )),
    writes: (profile ? recentWrites(profile) : []).map(({ time, action, chatId, messageId, outcome, reason }) => (
      {
        minutesAgo: minutesAgo(time),
        action,
        chat: chatLabel(chatId),
        message: messageLabel(messageId),
        outcome,
        reason,
      }
    )),
  };
  const { name, stream } = textFile(
    `max-report-${now.toISOString().slice(0, 10)}.json`,
    `${JSON.stringify(report, null, 2)}\n`,
  );
  const saved = await save({ name, bytes: stream() });
  cli.out.show(saved, ({ path }, out) => out.print(line`${path}`));
  cli.out.note("It holds no texts, names, phones, paths or ids. Issues are public, so read it before you attach it.");
}
