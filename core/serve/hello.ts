/** The optional first request on a connection. It can only narrow what the caller may do, however often it is sent. */
import type { InputOf, Shape } from "../input/fields.ts";

export const HELLO_INPUT = {
  role: { kind: "choice", choices: ["owner", "agent"], about: "An agent sees no hidden chat and no one-time code" },
  actions: { kind: "text", list: true, about: "The only actions open to it" },
  confirm: { kind: "flag", about: "Each write waits for the owner's yes" },
  offline: { kind: "flag", about: "Answer from the archive alone" },
  dryRun: { kind: "flag", about: "A write returns its plan and does nothing" },
  collect: { kind: "flag", about: "A stream's items come as one list" },
  remarks: { kind: "flag", about: "Send `notice`, `progress` and `trace` notifications" },
  files: { kind: "flag", about: "The caller answers `file.read` and `file.save`" },
} as const satisfies Shape;

export type Hello = InputOf<typeof HELLO_INPUT>;

export interface Welcome {
  version: string;
  profile: string;
  pid: number;
  connected: boolean;
  /** Absent when every action is open. */
  actions?: readonly string[];
  /** The server is about to stop, and takes no call. */
  leaving?: boolean;
}
