import { firstOf, mapList, wanted } from "../../core/actions/list.ts";
import { notFound } from "../../core/errors.ts";
import type { InputOf, PAGING } from "../../core/input/fields.ts";
import { traceLine } from "../diagnostics/recorder.ts";
import { readRuns, type Run } from "../diagnostics/runs.ts";
import type { Invocation } from "../invocation.ts";
import { timeText } from "../terminal/format.ts";
import { green, type Line, line, red } from "../terminal/line.ts";
import { details, listTable } from "../terminal/table.ts";

type ListedRun = Omit<Run, "trace">;

function outcomeText({ exit, error }: ListedRun): Line {
  if (!error) return green("ok");
  return line`${red(error.code)} (exit ${exit}${error.providerCode && `, ${error.providerCode}`})`;
}

const runTable = listTable<ListedRun>("No runs are recorded. Failed ones always are; --record keeps any other.", [
  { title: "ID", cell: ({ id }) => id },
  { title: "TIME", cell: ({ time }) => timeText(time) },
  { title: "COMMAND", cell: ({ command }) => command },
  { title: "OUTCOME", cell: outcomeText, flexible: true },
]);

export function listRuns({ profile, out }: Invocation, paging: InputOf<typeof PAGING>): void {
  const runs = firstOf(readRuns(profile), wanted(paging, profile.settings()));
  out.show(mapList(runs, ({ trace: _, ...run }) => run), runTable);
}

export function showRun({ profile, out }: Invocation, { run: id }: { run?: string }): void {
  const run = readRuns(profile).find((one) => id === undefined || one.id === id);
  if (!run) throw notFound("No such run is recorded.", `\`${profile.command} runs list\` shows those that are.`);
  out.show(run, () => {
    out.print(details(out, {
      run: run.id,
      time: timeText(run.time),
      command: run.command,
      given: run.given.join(", "),
      outcome: outcomeText(run),
      took: `${run.ms} ms`,
      version: run.maxVersion,
    }));
    if (run.trace.length > 0) out.print([line``, ...run.trace.map(traceLine)]);
  });
}
