import type { POLL_ACTIONS } from "../../core/actions/polls/declarations.ts";
import type { ShownPoll } from "../../core/actions/polls/polls.ts";
import type { Renderers } from "../command.ts";
import { block } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";
import { pollLines } from "./attachment.ts";
import { sent } from "./sending.ts";

const poll: Renderer<ShownPoll> = (value, out) => out.print(block(pollLines(value), "", out.width));

export const renderers: Renderers<typeof POLL_ACTIONS> = {
  "polls.show": poll,
  "polls.vote": poll,
  "polls.create": sent("Sent"),
  "polls.close": poll,
};
