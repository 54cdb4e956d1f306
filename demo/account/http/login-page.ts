import type { ServerResponse } from "node:http";
import { issueToken } from "../operations/qr-login.ts";
import type { World } from "../world/types.ts";

/** The device id that the page stores. */
export const BROWSER_DEVICE_ID = "7d1c54a0-92be-4c37-8f15-60b3a9e4d27c";

const LOGIN_DELAY_MS = 300;

/** Plays the web client for a person who logs in after a moment, or with `?wait` only by pressing the button. */
export function serveLoginPage(world: World, url: URL, response: ServerResponse): void {
  const auth = JSON.stringify({ viewerId: Number(world.me), token: issueToken(world) });
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(`<!doctype html>
<title>Stand-in for MAX</title>
<button onclick="logIn()">Войти</button>
<script>
  localStorage.setItem("__oneme_device_id", "${BROWSER_DEVICE_ID}");
  function logIn() {
    localStorage.setItem("__oneme_auth", decodeURIComponent("${encodeURIComponent(auth)}"));
  }
  if (${!url.searchParams.has("wait")}) setTimeout(logIn, ${LOGIN_DELAY_MS});
</script>`);
}
