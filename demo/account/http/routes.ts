import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Interceptors } from "../intercept.ts";
import type { Service } from "../operations/operation.ts";
import type { Records } from "../records.ts";
import { Violation } from "../refusal.ts";
import { serveDownload } from "./downloads.ts";
import { serveLoginPage } from "./login-page.ts";
import { receiveUpload } from "./uploads.ts";

/** Answers the request itself, or calls `usual`. */
export type HttpHandler = (request: IncomingMessage, response: ServerResponse, usual: () => Promise<void>) => unknown;

export function serveHttp(
  service: Service,
  records: Records,
  interceptors: Interceptors<string, HttpHandler>,
): RequestListener {
  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? "/", service.origin);
    const [, area, id = ""] = url.pathname.split("/");
    if (area === "upload") await receiveUpload(service, records, id, request, response);
    else if (area === "media") await serveDownload(service, id, url, request, response);
    else if (area === "") serveLoginPage(service.world, url, response);
    else response.writeHead(404).end();
  }

  return async (request, response) => {
    const { method, url, headers } = request;
    records.httpRequests.push({ method, url, headers });
    const usual = () => route(request, response);
    const interceptor = interceptors.take((prefix) => url?.startsWith(prefix) === true);
    try {
      await (interceptor ? interceptor(request, response, usual) : usual());
    } catch (error) {
      // Anything else is a client that went away in the middle.
      if (!(error instanceof Violation)) return void response.destroy();
      records.violations.push(`${method} ${url}: ${error.message}`);
      response.writeHead(400, { connection: "close" }).end();
    }
  };
}
