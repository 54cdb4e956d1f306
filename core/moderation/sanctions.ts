/** Turns findings into the deletions and removals that they call for. */
import type { MessageRecord } from "../model.ts";
import type { Finding } from "./judge.ts";

export interface Measure {
  act: "remove" | "delete";
  finding: Finding;
}

/** When each person last left the group or was removed from it. */
function departures(messages: readonly MessageRecord[]): [string, number][] {
  return messages.flatMap(({ attachments, senderId, time }) =>
    attachments.flatMap((attachment) => {
      if (attachment.kind !== "event") return [];
      const gone = attachment.event === "remove"
        ? attachment.personIds
        : attachment.event === "leave"
        ? [senderId]
        : [];
      return (gone ?? []).flatMap((id): [string, number][] => id === undefined ? [] : [[id, time]]);
    })
  );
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
  for (const [id, time] of departures(messages)) goneAt.set(id, Math.max(time, goneAt.get(id) ?? 0));
  return findings.flatMap((finding) => {
    const { personId, sanction, joined, time } = finding;
    const measures: Measure[] = [];
    if (sanction === "remove" && time > (goneAt.get(personId) ?? 0)) {
      goneAt.set(personId, Infinity);
      measures.push({ act: "remove", finding });
    }
    if (sanction !== "report" && !joined) measures.push({ act: "delete", finding });
    return measures;
  });
}
