import { badInput, toMaxError } from "../errors.ts";
import type { InputFile } from "../files.ts";
import { checkInput } from "../input/check.ts";
import { isChatId } from "../model.ts";
import { afterWrite, Guard, type GuardedAttempt } from "../policy/guard.ts";
import { previewOf, type Step, type Word } from "../policy/step.ts";
import type { Action, CallContext, Write } from "./action.ts";
import { type CallParameters, type DryRun, mapFields } from "./client.ts";

export interface WriteCall {
  call: CallContext;
  action: Extract<Action, { effect: "write" }>;
  words: readonly Word[];
  /** As the caller gave them. */
  parameters: CallParameters;
  input: CallParameters;
  dryRun: boolean;
}

/** Ends a dry run at the moment when its plan would be carried out. */
class PlanShown extends Error {
  readonly result: DryRun;

  constructor(steps: readonly Step[]) {
    super("A dry run stopped at its plan.");
    this.result = { dryRun: true, steps: steps.map(previewOf) };
  }
}

/** What is known of a write before connecting. */
function attemptBeforePlan({ action, words, input }: WriteCall): GuardedAttempt {
  const target = action.kind ? undefined : input[action.target ?? "chat"];
  return {
    action: action.name,
    kind: action.kind,
    words,
    slots: 0,
    chatId: typeof target === "string" && isChatId(target) ? target : undefined,
    text: typeof input.text === "string" ? input.text : undefined,
  };
}

/** Pins the call's files, and returns its input with the step that uses up the owner's yes. */
async function prepareApproval({ call, action, parameters }: WriteCall) {
  const { Approvals } = await import("../policy/approvals.ts");
  const { fingerprint, pinFile } = await import("../policy/fingerprint.ts");
  const pinned = await mapFields(action.input, parameters, "file", (file) => pinFile(file as InputFile));
  return {
    input: checkInput(action.input, pinned),
    useYes(plan: readonly Step[]) {
      const steps = plan.map(previewOf);
      return new Approvals(call.data).use({
        action: action.name,
        steps,
        fingerprint: fingerprint(action.name, pinned, steps),
      });
    },
  };
}

/** A write is words, then a plan, then steps: each is checked before the next begins. */
export async function runWrite(
  request: WriteCall,
  run: (input: unknown, write: Write) => Promise<unknown>,
): Promise<unknown> {
  const { call, action, words, input, dryRun } = request;
  if (call.offline) throw badInput("A write needs MAX.", "Leave out --offline.");
  const guard = new Guard(call.data);
  guard.admit(attemptBeforePlan(request));
  action.check?.(input as never, call.caller);
  const approvalNow = () =>
    !dryRun && (call.caller.confirm || call.profile.settings().confirm) ? prepareApproval(request) : undefined;
  const prepared = await approvalNow();
  const attemptOf = (step: Step): GuardedAttempt => ({
    kind: action.kind,
    ...step,
    action: action.name,
    words: step.words ?? words,
  });

  const write: Write = async (steps, commit) => {
    // A run that watches can outlast the settings that it began with.
    const approval = prepared ?? await approvalNow();
    // A plan that cannot be finished is not begun: half of a split text is worse than none.
    if (dryRun || approval || steps.length > 1) guard.check(steps.map(attemptOf));
    if (dryRun) throw new PlanShown(steps);
    const refusal = steps.length > 0 ? approval?.useYes(steps) : undefined;
    if (refusal) guard.refuse(attemptOf(steps[0]!), refusal);
    const results = [];
    try {
      for (const step of steps) {
        call.signal.throwIfAborted();
        results.push(await guard.perform(attemptOf(step), (permit) => commit(permit, step)));
      }
    } catch (thrown) {
      if (results.length === 0) throw thrown;
      const error = toMaxError(thrown);
      const done = `${results.length} of ${steps.length} steps were done before this; do not repeat those.`;
      throw error.with({ stepsDone: results.length, hint: `${done} ${error.details.hint ?? ""}`.trim() });
    }
    return results;
  };

  try {
    return await run(prepared?.input ?? input, write);
  } catch (error) {
    if (error instanceof PlanShown) return error.result;
    throw guard.hasWritten ? afterWrite(error) : error;
  }
}
