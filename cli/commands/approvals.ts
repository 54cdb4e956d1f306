import { setTimeout as sleep } from "node:timers/promises";
import { MaxError, notFound } from "../../core/errors.ts";
import { type Approval, Approvals } from "../../core/policy/approvals.ts";
import { isoTime } from "../../core/text/time.ts";
import { askChoice } from "../input.ts";
import type { Invocation } from "../invocation.ts";
import { planRows } from "../render/plan.ts";
import { clockText } from "../terminal/format.ts";
import { bold, dim, green, type Line, line, red } from "../terminal/line.ts";
import { isTerminal } from "../terminal/output.ts";
import { dataOf } from "./data.ts";

const POLL_MS = 300;

interface Waiting {
  approval: Approval;
  bot: boolean;
  answer(status: "approved" | "denied"): Approval;
}

/** What waits, for the profile's account and its bot alike. */
function waitingFor(cli: Invocation): Waiting[] {
  return (["account", "bot"] as const).flatMap((kind) => {
    const approvals = new Approvals(dataOf(cli, kind));
    return approvals.pending().map((approval): Waiting => ({
      approval,
      bot: kind === "bot",
      answer: (status) => approvals.answer(approval.id, status),
    }));
  });
}

function shown({ id, action, steps, status, expiresAt }: Approval, bot: boolean) {
  return { id, action, bot: bot || undefined, status, steps, expiresAt: isoTime(expiresAt) };
}

function requestLines({ approval, bot }: Waiting, width: number): Line[] {
  const asked = dim(`asked at ${clockText(isoTime(approval.since))}${bot ? ", as the bot" : ""}`);
  return [
    line``,
    line`${bold(`Request ${approval.id}`)}  ${asked}`,
    ...planRows(approval.steps, width),
  ];
}

function record({ out }: Invocation, waiting: Waiting, status: "approved" | "denied"): void {
  out.show(
    shown(waiting.answer(status), waiting.bot),
    ({ id }) =>
      out.print(
        status === "approved"
          ? line`${green("Approved")} ${id}. Its caller has five minutes to repeat the call.`
          : line`${red("Denied")} ${id}.`,
      ),
  );
}

/** Shows the whole request before it asks. Enter alone is a no, so a stray key approves nothing. */
async function ask(cli: Invocation, waiting: Waiting): Promise<void> {
  cli.out.warn(requestLines(waiting, process.stderr.columns || 80));
  const choices = { denied: "No", approved: "Yes, once" };
  record(cli, waiting, await askChoice(`Allow request ${waiting.approval.id}?`, choices, cli.signal));
}

export function listApprovals(cli: Invocation): void {
  const all = waitingFor(cli);
  cli.out.show({ items: all.map(({ approval, bot }) => shown(approval, bot)), hasMore: false }, (_, out) => {
    out.print(all.flatMap((one) => requestLines(one, out.width)).slice(1));
    out.note(
      all.length === 0
        ? "Nothing waits for approval."
        : "Answer with `max approvals approve <id>` or `max approvals deny <id>`.",
    );
  });
}

function findWaiting(cli: Invocation, id: string): Waiting {
  const found = waitingFor(cli).find(({ approval }) => approval.id === id);
  if (found) return found;
  throw notFound(`No request ${id} is waiting.`, `It may have expired. See \`${cli.profile.command} approvals list\`.`);
}

export async function approve(cli: Invocation, { id }: { id: string }): Promise<void> {
  // The id may have come from the agent, so a person at a terminal sees what it stands for first.
  if (isTerminal("stdin")) await ask(cli, findWaiting(cli, id));
  else record(cli, findWaiting(cli, id), "approved");
}

export function deny(cli: Invocation, { id }: { id: string }): void {
  record(cli, findWaiting(cli, id), "denied");
}

export async function attendApprovals(cli: Invocation): Promise<void> {
  if (!isTerminal("stdin") || cli.out.format !== "text") return listApprovals(cli);
  cli.out.note("Requests appear here as they come. Ctrl-C leaves.");
  for (;;) {
    const [next] = waitingFor(cli);
    try {
      await (next ? ask(cli, next) : sleep(POLL_MS, undefined, { signal: cli.signal }));
    } catch (error) {
      // It expired, or was answered in a form, while the question stood open.
      if (!(error instanceof MaxError && error.code === "not_found")) throw error;
      cli.out.note(error.message);
    }
  }
}
