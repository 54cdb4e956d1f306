/** How web.max.ru presents itself. The account connection, uploads and downloads all say the same. */

export const MAX_SOCKET_URL = "wss://api.oneme.ru/websocket";
export const WEB_ORIGIN = "https://web.max.ru";
export const WEB_APP_VERSION = "26.11.9";

const SYSTEM = process.platform === "darwin"
  ? { name: "macOS", agent: "Macintosh; Intel Mac OS X 10_15_7" }
  : process.platform === "win32"
  ? { name: "Windows", agent: "Windows NT 10.0; Win64; x64" }
  : { name: "Linux", agent: "X11; Linux x86_64" };

/** Video links are signed for the browser that INIT named, so a download must send this too. */
export const USER_AGENT =
  `Mozilla/5.0 (${SYSTEM.agent}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/154.0.0.0 Safari/537.36`;

/** In the web client's order. */
export function describeBrowser(appVersion: string): Record<string, string | boolean> {
  return {
    deviceType: "WEB",
    pushDeviceType: "WEBPUSH",
    locale: "ru",
    deviceLocale: "ru",
    osVersion: SYSTEM.name,
    deviceName: "Chrome",
    headerUserAgent: USER_AGENT,
    isPwa: false,
    appVersion,
    screen: "1080x1920 1.0x",
    timezone: new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC",
  };
}
