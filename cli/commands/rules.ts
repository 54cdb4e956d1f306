/** Changing a group's moderation rules, which only the owner does. */
import type { GroupRules } from "../../core/actions/moderation/rules.ts";
import { badInput, notFound } from "../../core/errors.ts";
import type { InputOf } from "../../core/input/fields.ts";
import { isPersonId } from "../../core/model.ts";
import { GroupState } from "../../core/moderation/group-state.ts";
import { DEFAULT_RULES, parseRule, type RuleName, ruleNamed } from "../../core/moderation/rules.ts";
import { foldName } from "../../core/text/names.ts";
import { isNamed, onlyMatch } from "../../core/view/match.ts";
import type { SET_INPUT, UNSET_INPUT } from "../areas/moderation.ts";
import type { Invocation } from "../invocation.ts";
import { showRules } from "../render/moderation.ts";
import { dataOf } from "./data.ts";

function personId(cli: Invocation, typed: string): string {
  if (isPersonId(typed)) return typed;
  const matches = dataOf(cli).archive().people.find(typed, (one) => isNamed(one, typed));
  const person = onlyMatch(matches, "people", ({ id, name = "" }) => ({ id, title: name }));
  if (person) return person.id;
  throw notFound(
    "Nobody in the archive has that name.",
    `Give their id, which \`${cli.profile.command} chats members list\` shows.`,
  );
}

function listOf(cli: Invocation, name: RuleName, value: string): string[] {
  if (!Array.isArray(DEFAULT_RULES[name])) throw badInput(`${name} is not a list.`, "Set it or unset it as a whole.");
  const items = parseRule(name, value)[name] as string[];
  return name === "trusted" || name === "blocked" ? items.map((typed) => personId(cli, typed)) : items;
}

async function change(cli: Invocation, chat: string, name: RuleName, next: (held: string[]) => unknown): Promise<void> {
  const { chatId } = await cli.call<GroupRules>("chats.rules.show", { chat });
  new GroupState(dataOf(cli).facts, chatId).changeRules((rules) => ({ [name]: next(rules[name] as string[]) }));
  cli.out.show(await cli.call<GroupRules>("chats.rules.show", { chat: chatId }), showRules);
}

export async function setRule(cli: Invocation, { chat, rule, value, add }: InputOf<typeof SET_INPUT>): Promise<void> {
  const name = ruleNamed(rule);
  const parsed = parseRule(name, value)[name];
  await change(
    cli,
    chat,
    name,
    (held) => Array.isArray(parsed) || add ? [...new Set([...listOf(cli, name, value), ...add ? held : []])] : parsed,
  );
}

export async function unsetRule(cli: Invocation, { chat, rule, value }: InputOf<typeof UNSET_INPUT>): Promise<void> {
  const name = ruleNamed(rule);
  await change(cli, chat, name, (held) => {
    if (value === undefined) return undefined;
    const unwanted = listOf(cli, name, value).map(foldName);
    if (unwanted.every((item) => held.map(foldName).includes(item))) {
      return held.filter((item) => !unwanted.includes(foldName(item)));
    }
    throw notFound(`That is not on the list ${name}.`, `\`${cli.profile.command} chats rules show\` shows the list.`);
  });
}
