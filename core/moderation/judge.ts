/** The moderation rules as a pure function, for people's groups and bots' alike. */
import { isServiceMessage, type MessageRecord, type PersonRecord, UNNAMED } from "../model.ts";
import { DAY, MINUTE } from "../text/time.ts";
import { type Link, linksIn, parseLink } from "./links.ts";
import { type Check, type Rules, type Sanction, SANCTIONS } from "./rules.ts";
import { phraseFinder, wordsOf } from "./words.ts";

export const FLOOD_WINDOW_MS = MINUTE;

export interface Group {
  rules: Rules;
  /** The owner, the admins and whoever moderates. Trusted people are added from the rules. */
  exemptIds: readonly string[];
  /** The group's own invite link, which anyone may post. */
  link?: string;
  person(id: string): Pick<PersonRecord, "name" | "firstName" | "lastName" | "username" | "registeredAt"> | undefined;
}

export interface Breach {
  rule: Check;
  /** What matched: the rule's own word or name, or a link's host. */
  detail?: string;
}

export interface Finding {
  messageId: string;
  time: number;
  personId: string;
  /** False when the message only says that the person joined, or has no id. */
  deletable: boolean;
  breaches: Breach[];
  /** The most severe one that the breaches call for. */
  sanction: Exclude<Sanction, "off">;
}

/**
 * What breaks the rules among `messages`, which come oldest first. `earlier` are those of the minute before: they
 * count towards a flood and are not judged again.
 */
export function judge(
  group: Group,
  messages: readonly MessageRecord[],
  earlier: readonly MessageRecord[] = [],
): Finding[] {
  const { rules } = group;
  const exempt = new Set([...group.exemptIds, ...rules.trusted]);
  const ofPerson = personCheck(group);
  const ofContent = contentCheck(group);
  const floods = floodCheck(rules.floodLimit);
  for (const message of earlier) if (!isServiceMessage(message)) floods(message);

  return messages.flatMap((message) => {
    const { id: messageId, time, senderId } = message;
    const finding = (personId: string, deletable: boolean, all: Breach[]): Finding[] => {
      const breaches = all.filter(({ rule }) => rules[rule] !== "off");
      if (breaches.length === 0 || exempt.has(personId)) return [];
      const worst = SANCTIONS.findLast((sanction) => breaches.some(({ rule }) => rules[rule] === sanction));
      const sanction = worst === "remove" || (worst === "delete" && deletable) ? worst : "report";
      return [{ messageId, time, personId, deletable, breaches, sanction }];
    };
    if (isServiceMessage(message)) return joinersOf(message).flatMap((id) => finding(id, false, ofPerson(id, time)));
    const flood: Breach[] = floods(message) ? [{ rule: "flood" }] : [];
    if (senderId === undefined || message.deleted) return [];
    return finding(senderId, !messageId.startsWith(UNNAMED), [
      ...ofPerson(senderId, time),
      ...ofContent(message),
      ...flood,
    ]);
  });
}

/** Who came into the group by this service message. */
function joinersOf({ attachments, senderId }: MessageRecord): string[] {
  return attachments.flatMap((attachment) => {
    if (attachment.kind !== "event") return [];
    if (attachment.event === "add") return attachment.personIds ?? [];
    return attachment.event === "joinByLink" && senderId !== undefined ? [senderId] : [];
  });
}

function personCheck({ rules, person }: Group): (id: string, time: number) => Breach[] {
  const blocked = new Set(rules.blocked);
  const spaced = (text: string) => ` ${wordsOf(text).join(" ")}`;
  // A name is matched from the start of a word, so that "Анна" does not block "Жанна".
  const blockedNames = rules.blockedNames.map((name) => ({ name, start: spaced(name) }));
  return (id, time) => {
    const { name, firstName, lastName, username, registeredAt } = person(id) ?? {};
    const names = blockedNames.length === 0 ? "" : spaced([name, firstName, lastName, username].join(" "));
    const detail = blockedNames.find(({ start }) => names.includes(start))?.name;
    const breaches: Breach[] = [];
    if (detail !== undefined) breaches.push({ rule: "blockedPeople", detail });
    else if (blocked.has(id)) breaches.push({ rule: "blockedPeople" });
    if (registeredAt !== undefined && time - registeredAt < rules.newAccountDays * DAY) {
      breaches.push({ rule: "newAccount" });
    }
    return breaches;
  };
}

function contentCheck({ rules, link: ownLink }: Group): (message: MessageRecord) => Breach[] {
  const findStopWord = phraseFinder(rules.stopWords);
  const ownAddress = ownLink === undefined ? undefined : parseLink(ownLink)?.address;
  const isAllowed = ({ host }: Link) => rules.allowedDomains.some((domain) => `.${host}`.endsWith(`.${domain}`));
  return (message) => {
    // What a reply quotes is someone else's doing; what is forwarded is the sender's.
    const contents = message.forwarded === undefined ? [message] : [message, message.forwarded];
    const links = contents.flatMap(linksIn).filter(({ address }) => address !== ownAddress);
    const details: [Check, string | undefined][] = [
      ["words", findStopWord(contents.flatMap(textsOf).join("\n"))],
      ["invites", links.find((link) => link.isInvite)?.host],
      ["links", links.find((link) => !isAllowed(link))?.host],
    ];
    const breaches: Breach[] = details.flatMap(([rule, detail]) => detail === undefined ? [] : [{ rule, detail }]);
    return message.forwarded === undefined ? breaches : [...breaches, { rule: "forwards" }];
  };
}

function textsOf({ text, attachments }: Pick<MessageRecord, "text" | "attachments">): string[] {
  const attached = attachments.flatMap((attachment) => {
    if (attachment.kind === "poll") return [attachment.title, ...attachment.answers.map((answer) => answer.text)];
    return attachment.kind === "file" ? attachment.name ?? [] : [];
  });
  return [text, ...attached];
}

/** Makes a test that is fed each message in turn, and says whether it is over its sender's limit. */
function floodCheck(limit: number): (message: MessageRecord) => boolean {
  const recent = new Map<string | undefined, number[]>();
  return ({ senderId, time }) => {
    const before = recent.get(senderId) ?? [];
    recent.set(senderId, [...before, time].slice(-limit));
    return before.length === limit && time - before[0]! < FLOOD_WINDOW_MS;
  };
}
