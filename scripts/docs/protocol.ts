/** docs/protocol.md, from what each operation records about itself. */
import { PUSHES } from "../../core/protocol/events.ts";
import { CONFIDENCE, type Operation, SOURCES } from "../../core/protocol/operation.ts";
import * as account from "../../core/protocol/operations/account.ts";
import * as background from "../../core/protocol/operations/background.ts";
import * as chats from "../../core/protocol/operations/chats.ts";
import * as contacts from "../../core/protocol/operations/contacts.ts";
import * as folders from "../../core/protocol/operations/folders.ts";
import * as media from "../../core/protocol/operations/media.ts";
import * as members from "../../core/protocol/operations/members.ts";
import * as messages from "../../core/protocol/operations/messages.ts";
import * as polls from "../../core/protocol/operations/polls.ts";
import * as reactions from "../../core/protocol/operations/reactions.ts";
import * as session from "../../core/protocol/operations/session.ts";
import * as signIn from "../../core/protocol/operations/sign-in.ts";
import { MAX_SOCKET_URL, WEB_APP_VERSION } from "../../core/protocol/web-client.ts";

const RESOURCES: Record<string, object> = {
  "Session": session,
  "Getting a token": signIn,
  "Chats": chats,
  "Members": members,
  "Messages": messages,
  "Reactions": reactions,
  "Polls": polls,
  "Uploads and downloads": media,
  "Contacts": contacts,
  "Account": account,
  "Folders": folders,
  "Sent only by `max serve`": background,
};

function table(head: string[], rows: (string | number)[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function operationsTable(module: object): string {
  const operations: [string, Operation<never, unknown>][] = Object.entries(module).filter(([, value]) => value.opcode);
  operations.sort(([aName, a], [bName, b]) => a.opcode - b.opcode || (aName < bName ? -1 : 1));
  return table(
    ["Opcode", "Name", "What it does", "Effect", "Confidence", "Source"],
    operations.map(([name, o]) => [o.opcode, `\`${name}\``, o.summary, o.effect, o.confidence, o.source]),
  );
}

export function protocolPage(): string {
  return `# The account protocol

<!-- Generated from core/protocol by \`npm run docs\`. -->

MAX publishes no API for personal accounts. \`max\` speaks what web.max.ru speaks, as public reverse engineering
describes it. **None of it has been run against MAX by this project.** \`max doctor --online\` checks, with reads only,
whether MAX still answers in the shapes expected here.

## Transport

| Part | What \`max\` does |
| --- | --- |
| Socket | \`${MAX_SOCKET_URL}\`, presenting itself as version ${WEB_APP_VERSION} of the web client (setting \`webAppVersion\`) |
| Frame | A 10-byte big-endian header (version, command, sequence number, opcode, compression, length) and one MessagePack map |
| Integers | Ids go in extension 1, times bare, and neither as a float. Both forms are read, also as map keys above 2^53 |
| Compression | A raw LZ4 block for a body over 32 bytes. zstd is read too |
| Caps | 16 MiB a frame, 32 MiB unpacked, 64 levels of nesting, two million values |
| Keep-alive | A ping every 30 seconds. One that meets silence ends the connection |
| Errors | Only MAX's machine code is kept, as \`providerCode\`: its texts can echo the request |
| Changed shapes | An answer that cannot be read is exit 13, never an empty list. Unknown fields and attachments are tolerated |

## Operations

A \`write\` changes the account and an \`upload\` prepares for one. Neither can be sent without a permit from the guard.
Requests that delete or clear a chat, log out, or approve another device's login are not implemented.

${Object.entries(RESOURCES).map(([title, module]) => `### ${title}\n\n${operationsTable(module)}`).join("\n\n")}

## Pushes

A ping (1) is answered, a message (128) is acknowledged, and a logout (20) ends the connection for good. Repeats, and
opcodes not listed here, are dropped. After a listed push that cannot be read, its chat is read again.

${table(["Opcode", "Meaning"], Object.entries(PUSHES).map(([opcode, { summary }]) => [opcode, summary]))}

## Confidence

${table(["Mark", "Meaning"], Object.entries(CONFIDENCE))}

Least certain: which versions of the web client MAX accepts, its rate limits, how long chat and member lists end, and
the form of a voice upload.

## Sources

${table(["Name", "Source"], Object.entries(SOURCES))}
`;
}
