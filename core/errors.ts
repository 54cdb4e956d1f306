/** Each failure is sorted by what the caller does next; the number is the exit status and the socket's error code. */
export const EXIT_CODES = {
  internal_error: 1,
  validation_error: 2,
  configuration_error: 3,
  authentication_error: 4,
  permission_error: 5,
  not_found: 6,
  confirmation_required: 7,
  rate_limited: 8,
  timeout: 9,
  network_error: 10,
  provider_error: 11,
  provider_unavailable: 12,
  invalid_response: 13,
  outcome_unknown: 14,
  cancelled: 130,
} as const;

export type ErrorCode = keyof typeof EXIT_CODES;

export interface Candidate {
  id: string;
  title: string;
  kind?: string;
}

export interface ErrorDetails {
  /** The next step to take. */
  hint?: string;
  /** What an ambiguous name matched. */
  candidates?: Candidate[];
  retryAt?: string;
  approvalId?: string;
  sendId?: string;
  /** MAX's machine code. Its free text is never kept, because it can echo the request. */
  providerCode?: string;
  /** How many steps of a longer write went through before this failure. */
  stepsDone?: number;
  /** A watch has lost its connection to another process, and has told every message before this time. */
  missedFrom?: string;
}

export interface ErrorJson extends ErrorDetails {
  code: ErrorCode;
  message: string;
}

/** The one error that `max` throws on purpose. */
export class MaxError extends Error {
  override readonly name = "MaxError";
  readonly code: ErrorCode;
  readonly details: ErrorDetails;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }

  static fromJSON({ code, message, ...details }: ErrorJson): MaxError {
    return new MaxError(code, message, details);
  }

  get exitCode(): number {
    return EXIT_CODES[this.code];
  }

  /** The same failure with more details. */
  with(details: ErrorDetails): MaxError {
    return new MaxError(this.code, this.message, { ...this.details, ...details });
  }

  toJSON(): ErrorJson {
    return { code: this.code, message: this.message, ...this.details };
  }
}

export function badInput(message: string, hint: string): MaxError {
  return new MaxError("validation_error", message, { hint });
}

export function notFound(message: string, hint: string): MaxError {
  return new MaxError("not_found", message, { hint });
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

/** Gives anything thrown a code and a next step. */
export function toMaxError(error: unknown): MaxError {
  if (error instanceof MaxError) return error;
  const { name, message, cause } = error instanceof Error ? error : new Error(String(error));
  if (name === "AbortError" && cause instanceof Error) return toMaxError(cause);
  if (name === "AbortError") return new MaxError("cancelled", "Cancelled.");
  if (name === "TimeoutError") {
    return new MaxError("timeout", "The time allowed ran out.", { hint: "Try again, or raise --timeout." });
  }
  if (systemCode(error) === "ENOSPC" || systemCode(error) === "EDQUOT") {
    return new MaxError("configuration_error", `The disk has no room left (${message}).`, {
      hint: "Free some disk space.",
    });
  }
  return new MaxError("internal_error", message, {
    hint: "Run `max doctor`. If it finds nothing, report this with `max doctor report create`.",
  });
}

/** MAX turned this one request down, which says nothing about the next. */
export function isTurnedDown(thrown: unknown): boolean {
  return ["not_found", "provider_error"].includes(toMaxError(thrown).code);
}

/** Whether a write that failed in this way may still have been carried out. */
export function mayHaveArrived(thrown: unknown): boolean {
  return ["outcome_unknown", "invalid_response"].includes(toMaxError(thrown).code);
}
