import { type ErrorCode, toMaxError } from "../../core/errors.ts";
import type { AnswerShape } from "./shape.ts";

export interface Finding {
  check: string;
  status: "ok" | "warning" | "problem" | "skipped";
  /** For the owner's screen: it may name paths and profiles, so no report takes it. Nor does it take `fix`. */
  detail: string;
  fix?: string;
  /** What a public report may say. */
  facts?: Record<string, string | number | boolean | string[] | AnswerShape | undefined>;
  error?: { code: ErrorCode; providerCode?: string };
}

export type Verdict = Omit<Finding, "check">;

/** A check that fails is a finding too, so that one broken part does not hide the state of the rest. */
export async function examine(check: string, look: () => Verdict | Promise<Verdict>): Promise<Finding> {
  try {
    return { check, ...await look() };
  } catch (thrown) {
    const { code, message, details: { hint, providerCode } } = toMaxError(thrown);
    return { check, status: "problem", detail: message, fix: hint, error: { code, providerCode } };
  }
}
