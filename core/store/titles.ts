import type { ChatRecord } from "../model.ts";

export const namelessPerson = (id: string) => `user ${id}`;

export function chatTitle({ id, kind, title, partnerId }: ChatRecord, nameOf: (personId: string) => string): string {
  if (kind === "saved") return "Saved messages";
  return title || (partnerId === undefined ? `chat ${id}` : nameOf(partnerId));
}
