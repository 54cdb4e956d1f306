import type { List } from "../../core/actions/list.ts";
import type { REACTION_ACTIONS } from "../../core/actions/reactions/declarations.ts";
import type { Reaction } from "../../core/actions/reactions/reactions.ts";
import type { Renderers } from "../command.ts";
import { green, join } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";

const reactions: Renderer<List<Reaction>> = ({ items }, out) => {
  if (items.length === 0) return out.note("No reactions.");
  out.print(join(items.map(({ emoji, count, own }) => join([emoji, count, own && green("(yours)")])), "   "));
};

export const renderers: Renderers<typeof REACTION_ACTIONS> = {
  "reactions.list": reactions,
  "reactions.add": reactions,
  "reactions.remove": reactions,
};
