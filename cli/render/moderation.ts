import type { Case } from "../../core/actions/moderation/cases.ts";
import type { MODERATION_ACTIONS } from "../../core/actions/moderation/declarations.ts";
import type { GroupRules } from "../../core/actions/moderation/rules.ts";
import type { Moderated } from "../../core/actions/moderation/run.ts";
import { type Check, CHECKS, type Sanction } from "../../core/moderation/rules.ts";
import type { Renderers } from "../command.ts";
import { countText, timeText } from "../terminal/format.ts";
import { block, bold, dim, type Line, line, pad, red, truncate, yellow } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";
import { details } from "../terminal/table.ts";
import { messageLines } from "./message.ts";

const SANCTION_STYLES: Record<Sanction, (text: string) => Line> = {
  off: dim,
  report: (text) => line`${text}`,
  delete: yellow,
  remove: red,
};

export const showRules: Renderer<GroupRules> = ({ chat, chatId, rules, names }, out) => {
  const meanings: Record<Check, string> = {
    blockedPeople: "people in blocked, or named as in blockedNames",
    words: "any of stopWords, in any form",
    invites: "invite links to other chats",
    links: "links outside allowedDomains",
    forwards: "forwarded messages",
    flood: `over ${countText(rules.floodLimit, "message")} a minute (floodLimit)`,
    newAccount: `accounts under ${countText(rules.newAccountDays, "day")} old (newAccountDays)`,
  };
  const list = (items: string[]) => items.join(", ") || dim("none");
  const people = (ids: string[]) => list(ids.map((id) => `${names[id]?.replace(/\s+/g, " ")} (${id})`));
  const check = (name: Check) => line`${pad(SANCTION_STYLES[rules[name]](rules[name]), 8)}${dim(meanings[name])}`;
  out.print([
    line`${truncate(bold(chat), out.width - chatId.length - 2)}  ${dim(chatId)}`,
    ...details(out, {
      ...Object.fromEntries(CHECKS.map((name) => [name, check(name)])),
      trusted: people(rules.trusted),
      blocked: people(rules.blocked),
      blockedNames: list(rules.blockedNames),
      stopWords: list(rules.stopWords),
      allowedDomains: list(rules.allowedDomains),
    }),
  ]);
};

function verdict({ action, outcome }: Case): Line {
  if (action === "report") return bold("Reported");
  if (outcome === "done") return bold(red(action === "remove" ? "Removed" : "Deleted"));
  return bold(yellow(`${outcome === "postponed" ? "Still to" : "Would"} ${action}`));
}

function caseLines(found: Case, width: number): Line[] {
  const reasons = found.breaches.map(({ rule, detail }) => detail === undefined ? rule : `${rule} (${detail})`).join(
    ", ",
  );
  const person = found.personId !== found.message.senderId && `, ${found.person}`;
  return [
    truncate(line`${verdict(found)}: ${reasons}${person}`, width),
    ...block(messageLines(found.message, width - 2), "  ", width),
  ];
}

/** A whole run, or one case of a watch. */
const showModerated: Renderer<Moderated | Case> = (result, out) => {
  if (!("items" in result)) return out.print(caseLines(result, out.width));
  const { items, checked, since, acted, hasMore } = result;
  out.print(items.flatMap((found) => caseLines(found, out.width)));
  out.note(`Checked ${countText(checked, "message")} since ${timeText(since)}: ${countText(items.length, "finding")}.`);
  if (hasMore) out.note("Stopped at --max-actions. Run it again to go on.");
  const wouldAct = items.some(({ action }) => action !== "report");
  if (!acted && wouldAct) out.note("Nothing was changed. To delete and remove, add --allow-dangerous.");
  if (items.length > 0 && !wouldAct) {
    out.note("These rules only report. To act, change one: `max chats rules set <chat> <rule> delete`.");
  }
};

export const renderers: Renderers<typeof MODERATION_ACTIONS> = {
  "chats.rules.show": showRules,
  "chats.moderate": showModerated,
};
