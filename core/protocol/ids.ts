/** Arithmetic on MAX's 64-bit ids. */

/** A dialog's id is the XOR of its two people, so the same call gives the partner from the dialog's id. */
export function dialogId(selfId: string, personId: string): string {
  return String(BigInt(selfId) ^ BigInt(personId));
}

/** A message's id holds the millisecond in which it was sent. */
export function messageTime(messageId: string): number {
  return Number(BigInt(messageId) >> 16n);
}
