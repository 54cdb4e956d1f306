/** From nothing to a connected agent. Without a terminal it asks nothing, and takes a token from stdin if it needs one. */
import { tellTerms } from "../../core/account/log-in.ts";
import { MaxError, toMaxError } from "../../core/errors.ts";
import type { InputOf } from "../../core/input/fields.ts";
import type { Person } from "../../core/view/values.ts";
import { clientEntries } from "../../mcp/client-entries.ts";
import type { SETUP_INPUT } from "../areas/session.ts";
import { askChoice, askYes } from "../input.ts";
import type { Invocation } from "../invocation.ts";
import { clientSettingsPath, connectClient } from "../session/connect-client.ts";
import { signIn } from "../session/sign-in.ts";
import { bold, dim, green, line, pad, type Piece } from "../terminal/line.ts";
import { isTerminal } from "../terminal/output.ts";
import { dataOf } from "./data.ts";
import { showMcpConfig } from "./mcp-config.ts";
import { loggedInLine } from "./session.ts";

type SetupInput = InputOf<typeof SETUP_INPUT>;

const METHODS = {
  "qr": "Scan a QR code here with the MAX app",
  "sms": "Get an SMS code, in a temporary browser",
  "qr-chrome": "Scan a QR code in a temporary browser",
  "token": "Paste a token",
};
const CLIENTS = {
  "claude-code": "Claude Code",
  "claude-desktop": "Claude Desktop",
  "cursor": "Cursor",
  "codex": "Codex",
  "none": "None for now",
};
const POWERS = { read: "Only read", send: "Read, and send what I approve each time" };
const FIRST_STEPS = {
  "inbox": "what is unread",
  "chats list": "your chats",
  'messages send 0 "привет"': "a note to Saved messages",
  "--help": "everything else",
};

function heading({ out }: Invocation, step: number, title: string): void {
  out.warn([line``, line`${dim(`${step}/3`)} ${bold(title)}`]);
}

function done({ out }: Invocation, what: Piece): void {
  out.warn(line`${green("✓")} ${what}`);
}

async function chooseMethod(cli: Invocation): Promise<keyof typeof METHODS> {
  let isFirstLogin = false;
  tellTerms(dataOf(cli), (terms) => {
    cli.out.note(terms);
    isFirstLogin = true;
  });
  if (isFirstLogin && !await askYes("Go on with your own account?", cli.signal)) {
    throw new MaxError("cancelled", "Nothing was set up.", { hint: "`max demo` shows it all on a made-up account." });
  }
  return await askChoice("How do you want to log in?", METHODS, cli.signal);
}

async function logInIfNeeded(cli: Invocation, { tokenStore }: SetupInput, guided: boolean): Promise<Person> {
  try {
    return await cli.call<Person>("account.show");
  } catch (thrown) {
    const { code } = toMaxError(thrown);
    const avoidsKeychain = code === "configuration_error" && tokenStore === "file";
    if (cli.profile.envToken || (code !== "authentication_error" && !avoidsKeychain)) throw thrown;
  }
  await cli.close();
  await signIn(cli, { method: guided ? await chooseMethod(cli) : undefined, tokenStore });
  return await cli.call<Person>("account.show");
}

async function connectAgent(cli: Invocation): Promise<void> {
  const { profile, out, signal } = cli;
  const client = await askChoice("Which AI agent should reach this account?", CLIENTS, signal);
  if (client === "none") return out.note(`\`${profile.command} mcp config\` connects one later.`);
  const maySend = await askChoice("What may it do?", POWERS, signal) === "send";
  const switches = maySend ? { allowSend: true, confirmSend: true } : {};
  const path = clientSettingsPath(client, profile.env);
  if (await askYes(path ? `Add max to ${path}?` : "Run `claude mcp add` now?", signal)) {
    if (connectClient(clientEntries(profile, switches, client)[0]!, profile.env)) {
      return done(cli, `${CLIENTS[client]} is connected. Restart it, and ask it what is new in MAX.`);
    }
    out.note(`Nothing was changed: ${CLIENTS[client]} has such an entry already, or could not be set up from here.`);
  }
  showMcpConfig(cli, { client, ...switches });
}

export async function setUp(cli: Invocation, input: SetupInput): Promise<void> {
  const { profile, out } = cli;
  if (out.format !== "text") {
    const account = await logInIfNeeded(cli, input, false);
    return out.show({ profile: profile.name, account, clients: clientEntries(profile, {}) }, () => {});
  }
  const guided = isTerminal("stdin");
  heading(cli, 1, "Log in");
  done(cli, loggedInLine(await logInIfNeeded(cli, input, guided)));

  heading(cli, 2, "Check");
  const { items } = await cli.call<{ items: { unread: number }[] }>("chats.list", { all: true });
  done(
    cli,
    `MAX answers. Chats: ${items.length}, with unread messages: ${items.filter(({ unread }) => unread).length}.`,
  );
  await cli.close();

  heading(cli, 3, "Connect an agent");
  if (guided) await connectAgent(cli);
  else showMcpConfig(cli, {});

  const steps = Object.entries(FIRST_STEPS).map(([words, what]) =>
    line`  ${profile.command} ${pad(words, 26)}${dim(what)}`
  );
  out.warn([line``, bold("Ready. Try:"), ...steps]);
}
