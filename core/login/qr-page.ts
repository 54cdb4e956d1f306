import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { renderSVG } from "uqr";

export interface QrPage {
  url: string;
  close(): void;
}

const HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Cache-Control": "no-store",
  "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  "Referrer-Policy": "no-referrer",
};

const pageFor = (link: string): string =>
  `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>Log in to MAX</title>
<style>
  body { font: 18px/1.5 system-ui, sans-serif; text-align: center; margin: 8vh 1em; background: #fff; color: #111 }
  svg { width: min(80vw, 55vh); shape-rendering: crispEdges }
</style>
<h1>Log in to MAX</h1>
${renderSVG(link, { border: 4 })}
<p>Scan this code with the MAX app on your phone, then go back to the terminal.</p>
</html>`;

/** Shows a QR code, as a picture only, to whoever on this machine knows the random address. */
export async function serveQrPage(link: string): Promise<QrPage> {
  const page = pageFor(link);
  const path = `/${randomBytes(16).toString("base64url")}`;
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  server.on("request", (request, response) => {
    // Another Host is a site that pointed its name at this machine.
    if (request.url === path && request.headers.host === host) response.writeHead(200, HEADERS).end(page);
    else response.writeHead(404).end();
  });
  return {
    url: `http://${host}${path}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
