/** How a finding is shown: to the caller as a case, and to the owner as a step. */
import type { ChatRecord, MessageRecord } from "../../model.ts";
import type { Breach, Finding } from "../../moderation/judge.ts";
import type { Measure } from "../../moderation/sanctions.ts";
import type { Step } from "../../policy/step.ts";
import type { Message } from "../../view/values.ts";
import type { View } from "../../view/view.ts";
import { inChat, messagePreview } from "../preview.ts";

export interface Case {
  messageId: string;
  personId: string;
  person: string;
  breaches: Breach[];
  /** What the rules call for. */
  action: Finding["sanction"];
  /** `postponed`: over `--max-actions`, and left for the next run. */
  outcome: "reported" | "done" | "postponed";
  message: Message;
}

export function caseOf(view: View, finding: Finding, message: MessageRecord, outcome: Case["outcome"]): Case {
  const { messageId, personId, breaches, sanction: action } = finding;
  return {
    messageId,
    personId,
    person: view.name(personId),
    // A detail quotes the message.
    breaches: view.withholds(message) ? breaches.map(({ rule }) => ({ rule })) : breaches,
    action,
    outcome,
    message: view.message(message),
  };
}

export function stepOf(view: View, chat: ChatRecord, { act, finding }: Measure, record: MessageRecord): Step {
  return {
    summary: act === "remove" ? "Remove a person from the group" : "Delete a message for everyone",
    ...inChat(view, chat),
    words: [act === "remove" ? "groups" : "delete"],
    slots: 1,
    budget: "moderation",
    details: {
      person: `${finding.personId} ${view.name(finding.personId)}`,
      rules: finding.breaches.map(({ rule }) => rule).join(", "),
      message: messagePreview(view, record),
    },
  };
}
