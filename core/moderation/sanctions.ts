/** Turns findings into the deletions and removals that they call for. */
import type { MessageRecord } from "../model.ts";
import type { Finding } from "./judge.ts";

export interface Measure {
  act: "remove" | "delete";
  finding: Finding;
}

/** Who went out of the group by this service message. */
function leaversOf({ attachments, senderId }: MessageRecord): string[] {
  return attachments.flatMap((attachment) => {
    if (attachment.kind !== "event") return [];
    if (attachment.event === "remove") return attachment.personIds ?? [];
    return attachment.event === "leave" && senderId !== undefined ? [senderId] : [];
  });
}

/**
 * Nobody is removed for what they did before they last went. A removal comes before its deletion: were a run to stop
 * between the two, the message must still be there for the next one to find.
 */
export function measuresFor(
  findings: readonly Finding[],
  messages: readonly MessageRecord[],
  removed: Readonly<Record<string, number>>,
): Measure[] {
  const goneAt = new Map(Object.entries(removed));
  for (const message of messages) {
    for (const id of leaversOf(message)) goneAt.set(id, Math.max(message.time, goneAt.get(id) ?? 0));
  }
  return findings.flatMap((finding) => {
    const { personId, sanction, deletable, time } = finding;
    const measures: Measure[] = [];
    if (sanction === "remove" && time > (goneAt.get(personId) ?? 0)) {
      goneAt.set(personId, Infinity);
      measures.push({ act: "remove", finding });
    }
    if (sanction !== "report" && deletable) measures.push({ act: "delete", finding });
    return measures;
  });
}
