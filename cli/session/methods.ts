/** The ways to come by a token, as the person at the terminal meets them. */
import { createInterface } from "node:readline";
import { deviceIdOf } from "../../core/account/log-in.ts";
import { LoginPause } from "../../core/account/login-pause.ts";
import { badInput, toMaxError } from "../../core/errors.ts";
import { loginInBrowser } from "../../core/login/browser-login.ts";
import { drawQrCode } from "../../core/login/qr-code.ts";
import { loginByQr, type QrLoginOptions } from "../../core/login/qr-login.ts";
import { serveQrPage } from "../../core/login/qr-page.ts";
import { type PageSession, tokenInPageAuth } from "../../core/login/page-storage.ts";
import { checkToken } from "../../core/profile/secrets/mod.ts";
import { Connection } from "../../core/protocol/connection.ts";
import { WEB_ORIGIN } from "../../core/protocol/web-client.ts";
import { cleanLine } from "../../core/text/clean.ts";
import { unlessAborted } from "../../core/waiting.ts";
import { dataOf } from "../commands/data.ts";
import { askHidden, readPrivate } from "../input.ts";
import type { Invocation } from "../invocation.ts";
import { line } from "../terminal/line.ts";
import { isTerminal, showsColour } from "../terminal/output.ts";

const LONGEST_TOKEN = 8192;

/** Takes the token alone, in quotes, or inside the value that the web client stores. */
export async function typedToken({ profile, signal }: Invocation): Promise<PageSession> {
  const typed = await readPrivate("Paste the token (it stays hidden)", signal);
  if (typed === "") {
    throw badInput(
      profile.envToken ? "No token was given, and the one in MAX_TOKEN is never saved." : "No token was given.",
      `Pipe it to this command, or log in with \`${profile.command} session start qr\`.`,
    );
  }
  const unquoted = typed.replace(/^(["'])(.*)\1$/s, "$2");
  const token = tokenInPageAuth(unquoted) ?? unquoted;
  if (token.length > LONGEST_TOKEN) throw badInput("This is too long to be a token.", "Copy only the token.");
  checkToken(token);
  return { token };
}

export function browserToken({ profile, out, signal }: Invocation, by: "qr-chrome" | "sms"): Promise<PageSession> {
  const how = by === "sms" ? "with your phone number and the code from the SMS" : "by scanning the page's QR code";
  out.warn(line`Opening MAX in a temporary browser. Log in there ${how}; the window closes by itself.`);
  // Under another endpoint the page is that server's, so that a real token never goes to it.
  const origin = profile.isLoopback ? new URL(profile.endpoint.replace(/^ws/, "http")).origin : WEB_ORIGIN;
  return loginInBrowser({ url: `${origin}/`, stateFolder: profile.folders.state, env: profile.env, signal });
}

async function showCode(cli: Invocation, link: string): Promise<void> {
  const terminal = isTerminal("stderr");
  const columns = (terminal && process.stderr.columns) || Number(process.env.COLUMNS) || 80;
  const drawn = drawQrCode(link, { columns, colour: showsColour(terminal) });
  if (drawn) {
    cli.out.warn(line`Scan this code with the MAX app on your phone:`);
    process.stderr.write(`${drawn.join("\n")}\n`);
  } else {
    const page = await serveQrPage(link);
    cli.hold("QR page", () => page);
    cli.out.warn([
      line`The code does not fit this terminal. Open this page, and scan it with the MAX app:`,
      line`${page.url}`,
    ]);
  }
}

/** A hidden prompt, or one line of stdin for each try. */
function passwordAsker(cli: Invocation): QrLoginOptions["askPassword"] {
  let piped: AsyncIterator<string> | undefined;
  return async ({ hint, wasWrong }) => {
    const reminder = hint ? ` (your hint: ${cleanLine(hint)})` : "";
    const question = `${wasWrong ? "That was wrong. " : ""}Cloud password${reminder}`;
    if (isTerminal("stdin")) return await askHidden(question, cli.signal) || undefined;
    if (!wasWrong) cli.out.note("Reading the cloud password from stdin.");
    piped ??= cli.hold("stdin", () => createInterface({ input: process.stdin }))[Symbol.asyncIterator]();
    return (await unlessAborted(piped.next(), cli.signal)).value || undefined;
  };
}

export async function qrToken(cli: Invocation): Promise<PageSession> {
  const { profile, signal, onTrace: trace } = cli;
  const { webAppVersion: appVersion, timeoutMs } = profile.settings();
  const deviceId = deviceIdOf(dataOf(cli));
  const connect = () => Connection.open({ url: profile.endpoint, deviceId, appVersion, timeoutMs, signal, trace });
  try {
    const show = (link: string) => showCode(cli, link);
    return { token: await loginByQr({ connect, show, askPassword: passwordAsker(cli), signal }) };
  } catch (error) {
    throw new LoginPause(dataOf(cli).facts).record(toMaxError(error));
  }
}
