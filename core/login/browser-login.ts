import { MaxError } from "../errors.ts";
import { sleep } from "../waiting.ts";
import type { Environment } from "../profile/environment.ts";
import { startBrowser } from "./browser-process.ts";
import type { DevToolsCall } from "./devtools-pipe.ts";
import { AUTH_KEY, DEVICE_KEY, deviceIdInPage, type PageSession, tokenInPageAuth } from "./page-storage.ts";
import { LONGEST_LOGIN_MS } from "./temporary-profile.ts";

export interface BrowserLoginOptions {
  /** The web client's address. Only a page of this origin is read. */
  url: string;
  stateFolder: string;
  env: Environment;
  signal: AbortSignal;
}

interface Target {
  targetId: string;
  type: string;
  url: string;
}

const POLL_MS = 500;

/** Waits while a person logs in on the real page, by QR code or SMS, and reads the token that the page stored. */
export async function loginInBrowser({ url, stateFolder, env, signal }: BrowserLoginOptions): Promise<PageSession> {
  signal.throwIfAborted();
  const browser = startBrowser(url, stateFolder, env);
  const watching = new AbortController();
  const stop = () => watching.abort();
  signal.addEventListener("abort", stop);
  const gaveUp = sleep(LONGEST_LOGIN_MS, watching.signal).then(() => {
    throw new MaxError("timeout", "Nobody logged in on the page.", { hint: "Repeat the command when you are ready." });
  });
  try {
    const hasStarted = await Promise.race([browser.call("Target.getTargets"), browser.ended, gaveUp]);
    if (!hasStarted) {
      throw new MaxError("configuration_error", "The browser ended before it showed the page.", {
        hint: "It needs a display, and does not run as root. `max session start qr` needs no browser.",
      });
    }
    const watched = watchPages(browser.call, new URL(url).origin, watching.signal);
    const session = await Promise.race([watched, browser.ended, gaveUp]);
    if (session) return session;
    throw new MaxError("cancelled", "The browser was closed before the login was finished.", {
      hint: "Repeat the command, and leave the window open: it closes by itself.",
    });
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
    await browser.close();
  }
}

/** Ends with nothing once every window is closed: on macOS the browser itself runs on. */
async function watchPages(
  call: DevToolsCall,
  origin: string,
  signal: AbortSignal,
): Promise<PageSession | undefined> {
  const attached = new Map<string, string>();
  let hadPages = false;
  while (true) {
    const targets = await call<{ targetInfos: Target[] }>("Target.getTargets");
    const pages = targets?.targetInfos.filter(({ type }) => type === "page") ?? [];
    if (targets && hadPages && pages.length === 0) return undefined;
    hadPages ||= pages.length > 0;

    for (const { targetId } of pages.filter(({ url }) => url.startsWith(`${origin}/`))) {
      const sessionId = attached.get(targetId) ??
        (await call<{ sessionId: string }>("Target.attachToTarget", { targetId, flatten: true }))?.sessionId;
      if (sessionId === undefined) continue;
      attached.set(targetId, sessionId);
      const [auth = "", device = ""] = await Promise.all(
        [AUTH_KEY, DEVICE_KEY].map((key) => readStorage(call, sessionId, origin, key)),
      );
      const token = tokenInPageAuth(auth);
      if (token) return { token, deviceId: deviceIdInPage(device) };
    }
    await sleep(POLL_MS, signal);
  }
}

async function readStorage(call: DevToolsCall, sessionId: string, origin: string, key: string): Promise<string> {
  // The page may have gone to another site since it was listed.
  const expression = `location.origin === ${JSON.stringify(origin)} ? localStorage.getItem("${key}") : null`;
  const params = { expression, returnByValue: true };
  const value = (await call<{ result?: { value?: unknown } }>("Runtime.evaluate", params, sessionId))?.result?.value;
  return typeof value === "string" ? value : "";
}
