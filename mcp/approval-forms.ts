/** Puts a waiting approval before the owner as a form in the client, in either generation of the protocol. */
import {
  acceptedContent,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type ElicitRequestFormParams,
  inputRequired,
  type InputRequiredResult,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { MaxError } from "../core/errors.ts";
import type { Approval, Approvals } from "../core/policy/approvals.ts";
import { planLines } from "../core/policy/plan-text.ts";
import { MINUTE, SECOND } from "../core/text/time.ts";

/** Clients give up on a call after a minute, and the caller must still learn the other way to approve. */
const HELD_FORM_LASTS = 50 * SECOND;
const RETURNED_FORM_LASTS = 5 * MINUTE;
const FORM_KEY = "approval";

function formOf({ steps }: Approval, command: string): ElicitRequestFormParams {
  return {
    message: [`An agent asks to do this through \`${command}\`:`, "", ...planLines(steps)].join("\n"),
    // No default, so that a client which accepts forms unseen has not said yes.
    requestedSchema: {
      type: "object",
      properties: { approve: { type: "boolean", title: "Do exactly this, once" } },
      required: ["approve"],
    },
  };
}

function showsForms({ elicitation }: ClientCapabilities = {}): boolean {
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

export class ApprovalForms {
  readonly #approvals: Approvals;
  readonly #command: string;
  /** Forms that went out as `input_required`, by the one-use key that the retry brings back. */
  readonly #returned = new Map<string, { approvalId: string; until: number }>();

  constructor(approvals: Approvals, command: string) {
    this.#approvals = approvals;
    this.#command = command;
  }

  /** Runs `call`, asking for the yes that it lacks. A form that is not accepted leaves the request to `max approvals`. */
  async around(
    call: () => Promise<CallToolResult>,
    { mcpReq }: ServerContext,
    handshakeCapabilities?: ClientCapabilities,
  ): Promise<CallToolResult | InputRequiredResult> {
    const retryKey = mcpReq.requestState<string>();
    if (retryKey !== undefined) {
      this.#takeReturned(retryKey, acceptedContent(mcpReq.inputResponses, FORM_KEY)?.approve === true);
      return await call();
    }
    try {
      return await call();
    } catch (error) {
      const approval = error instanceof MaxError ? this.#waiting(error.details.approvalId) : undefined;
      const perRequest = (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)
        ?.[CLIENT_CAPABILITIES_META_KEY];
      if (!approval || !showsForms(perRequest ?? handshakeCapabilities)) throw error;
      const form = formOf(approval, this.#command);
      if (perRequest) return this.#returnForm(approval, form);
      const answer = await mcpReq.elicitInput(form, { timeout: HELD_FORM_LASTS, signal: mcpReq.signal })
        .catch(() => undefined);
      if (answer?.action === "accept" && answer.content?.approve === true) this.#approve(approval.id);
      // The owner may also have answered in a terminal meanwhile.
      if (this.#waiting(approval.id)) throw error;
      return await call();
    }
  }

  #waiting(approvalId?: string): Approval | undefined {
    return approvalId === undefined ? undefined : this.#approvals.pending().find(({ id }) => id === approvalId);
  }

  #approve(approvalId: string): void {
    if (this.#waiting(approvalId)) this.#approvals.answer(approvalId, "approved");
  }

  #returnForm({ id }: Approval, form: ElicitRequestFormParams): InputRequiredResult {
    for (const [key, { until }] of this.#returned) if (until < Date.now()) this.#returned.delete(key);
    const requestState = crypto.randomUUID();
    this.#returned.set(requestState, { approvalId: id, until: Date.now() + RETURNED_FORM_LASTS });
    return inputRequired({ inputRequests: { [FORM_KEY]: inputRequired.elicit(form) }, requestState });
  }

  #takeReturned(key: string, accepted: boolean): void {
    const form = this.#returned.get(key);
    this.#returned.delete(key);
    if (accepted && form && Date.now() <= form.until) this.#approve(form.approvalId);
  }
}
