/** How each kind of attachment reads in the terminal. */
import type { Attachment } from "../../core/model.ts";
import type { ShownAttachment } from "../../core/view/values.ts";
import { countText, durationText, sizeText } from "../terminal/format.ts";
import { bold, cyan, dim, green, italic, join, type Line, line, pad, type Piece, yellow } from "../terminal/line.ts";

type Of<Kind> = Extract<Attachment, { kind: Kind }>;

const BAR_WIDTH = 10;
const CALL_RESULTS = new Map([["MISSED", "missed"], ["REJECTED", "declined"], ["CANCELED", "cancelled"]]);

const tagged = (tag: string, ...facts: Piece[]) => join([yellow(`[${tag}]`), ...facts]);
const lasting = (durationMs: number | undefined) => durationMs ? durationText(durationMs) : undefined;
const dimensions = ({ width, height }: Of<"photo" | "video">) =>
  width && height ? dim(`${width}×${height}`) : undefined;

export function pollLines({ title, answers, total, closed, anonymous, multiple, revote }: Of<"poll">): Line[] {
  const idWidth = Math.max(...answers.map(({ id }) => String(id).length));
  const most = Math.max(1, total, ...answers.map(({ votes }) => votes));
  const rows = answers.map(({ id, text, votes, chosen }) => {
    const filled = Math.max(0, Math.round(BAR_WIDTH * votes / most));
    const bar = line`${cyan("█".repeat(filled))}${dim("░".repeat(BAR_WIDTH - filled))}`;
    const count = pad(votes, String(most).length, "left");
    return line`${chosen ? green("✓") : " "} ${bar} ${count}  ${dim(pad(`${id}.`, idWidth + 1, "left"))} ${text}`;
  });
  const traits = [
    closed && "closed",
    anonymous && "anonymous",
    multiple && "several answers",
    revote && "vote may change",
  ];
  return [tagged("poll", bold(title)), ...rows, line`  ${dim(join([countText(total, "vote"), ...traits], " · "))}`];
}

/** The sender, who is named in the header, is the one who acted. */
function eventText({ event, title, people = [] }: Of<"event"> & { people?: string[] }): string {
  const who = people.join(", ") || "someone";
  const named = title ? ` "${title}"` : "";
  return new Map([
    ["new", `created the chat${named}${people.length > 0 ? ` with ${who}` : ""}`],
    ["add", `added ${who}`],
    ["remove", `removed ${who}`],
    ["leave", "left the chat"],
    ["joinByLink", "joined by the link"],
    ["title", `renamed the chat${named && ` to${named}`}`],
    ["icon", "changed the chat's photo"],
    ["pin", "pinned a message"],
    ["botStarted", "started the bot"],
  ]).get(event) ?? `service message: ${event}`;
}

export function attachmentLines(one: ShownAttachment): Line[] {
  switch (one.kind) {
    case "photo":
      return [tagged("photo", dimensions(one))];
    case "video":
      return [tagged(one.round ? "video note" : "video", lasting(one.durationMs), dimensions(one))];
    case "file":
      return [tagged("file", one.name, one.size !== undefined && dim(sizeText(one.size)))];
    case "voice":
      return [tagged("voice", lasting(one.durationMs))];
    case "sticker":
      return [tagged("sticker")];
    case "link":
      return [tagged("link", join([one.title, one.description], " — "), dim(one.url))];
    case "contact":
      return [tagged("contact", one.name, one.personId && dim(`user:${one.personId}`))];
    case "location":
      return [tagged("location", join([one.latitude, one.longitude], ", "))];
    case "call":
      // The unit of a call's duration is unknown, so it is left to --json.
      return [tagged(one.video ? "video call" : "call", CALL_RESULTS.get(one.result ?? ""))];
    case "keyboard":
      return one.buttons.map((row) => join(row.map(({ text, url }) => join([cyan(`[ ${text} ]`), dim(url)]))));
    case "poll":
      return pollLines(one);
    case "event":
      return [line`${yellow("•")} ${italic(eventText(one))}`];
    case "unknown":
      return [tagged("unknown attachment", one.type)];
  }
}
