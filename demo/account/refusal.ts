/** An error answer (cmd 3). */
export class Refusal extends Error {
  readonly payload: Record<string, unknown>;

  constructor(code: string, fields: Record<string, unknown> = {}) {
    super(code);
    this.payload = { error: code, message: code, ...fields };
  }
}

/** A refusal that a correct client never earns. */
export class Violation extends Refusal {
  constructor(reason: string, code = "proto.payload") {
    super(code, { message: reason });
    this.message = reason;
  }
}

export function demand(condition: unknown, reason: string): asserts condition {
  if (!condition) throw new Violation(reason);
}

export function refuse(code: string, fields?: Record<string, unknown>): never {
  throw new Refusal(code, fields);
}
