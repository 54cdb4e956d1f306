/** The WebSocket to MAX, opened as a browser opens it. */
import type { WebSocket } from "ws";
import { MaxError, systemCode, toMaxError } from "../errors.ts";
import { onAbort } from "../waiting.ts";
import { MAX_FRAME_BYTES } from "./frame.ts";
import { unreadable } from "./values.ts";
import { USER_AGENT, WEB_ORIGIN } from "./web-client.ts";

const CHECK_NETWORK = "Check the network and try again. `--offline` reads what the archive already holds.";

export async function openSocket(url: string, timeoutMs: number, signal?: AbortSignal): Promise<WebSocket> {
  const { WebSocket } = await import("ws");
  if (signal?.aborted) throw toMaxError(signal.reason);
  const options = {
    headers: { Origin: WEB_ORIGIN, "User-Agent": USER_AGENT },
    maxPayload: MAX_FRAME_BYTES,
    perMessageDeflate: false,
    // One frame a turn: whoever awaits an answer has stored it before the push that followed it is handled.
    allowSynchronousEvents: false,
  };
  const socket = new WebSocket(url, options);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => fail(noAnswer(timeoutMs)), timeoutMs);
    const stopListening = onAbort(signal, () => fail(toMaxError(signal?.reason)));
    function settle(): void {
      clearTimeout(timer);
      stopListening();
    }
    function fail(error: MaxError): void {
      settle();
      reject(error);
      socket.terminate();
    }
    // This listener stays: `ws` reports even our own `terminate` as an error, and an unheard one ends the process.
    socket.on("error", (error) => socket.readyState === WebSocket.OPEN || fail(socketFailure(error)));
    socket.once("unexpected-response", (_, response) => fail(refusedHandshake(response.statusCode ?? 0)));
    socket.once("open", () => {
      settle();
      resolve(socket);
    });
  });
}

export function noAnswer(timeoutMs: number): MaxError {
  return new MaxError("timeout", `MAX did not answer within ${timeoutMs / 1000} s.`, { hint: CHECK_NETWORK });
}

export function connectionLost(message = "The connection to MAX was lost."): MaxError {
  return new MaxError("network_error", message, { hint: CHECK_NETWORK });
}

/** Only the error's code is kept: a transport's own message can hold anything. */
export function socketFailure(error: unknown): MaxError {
  const code = systemCode(error);
  if (code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH") return unreadable("a frame is larger than the protocol allows");
  return connectionLost(`MAX cannot be reached${code ? ` (${code})` : ""}.`);
}

function refusedHandshake(status: number): MaxError {
  const code = status === 429 ? "rate_limited" : status >= 500 ? "provider_unavailable" : "network_error";
  return new MaxError(code, `MAX refused the connection with HTTP ${status}.`, { hint: "Try again later." });
}
