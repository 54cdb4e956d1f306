import { accountOperations } from "./account.ts";
import { chatOperations } from "./chats.ts";
import { contactOperations } from "./contacts.ts";
import { historyOperations } from "./history.ts";
import { mediaOperations } from "./media.ts";
import { memberOperations } from "./members.ts";
import { messageOperations } from "./messages.ts";
import type { Operation } from "./operation.ts";
import { qrLoginOperations } from "./qr-login.ts";
import { sendOperation } from "./send.ts";
import { sessionOperations } from "./session.ts";

/** Those that `max` uses. Any other is a violation, above all those that a client must never send (20, 52, 54, 92, 290). */
export const OPERATIONS: ReadonlyMap<number, Operation> = new Map(
  [
    ...sessionOperations,
    ...qrLoginOperations,
    ...chatOperations,
    ...historyOperations,
    sendOperation,
    ...messageOperations,
    ...memberOperations,
    ...contactOperations,
    ...accountOperations,
    ...mediaOperations,
  ].map((operation) => [operation.opcode, operation]),
);
