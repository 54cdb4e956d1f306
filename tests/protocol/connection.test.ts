import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, it, type TestContext } from "node:test";
import { type WebSocket, WebSocketServer } from "ws";
import type { MaxError } from "../../core/errors.ts";
import type { Permit } from "../../core/policy/permit.ts";
import { Connection, type ConnectionOptions, type TraceEntry } from "../../core/protocol/connection.ts";
import type { PushEvent } from "../../core/protocol/events.ts";
import { decodeBody, decodeHeader, encodeFrame, type Header } from "../../core/protocol/frame.ts";
import { fileSlot } from "../../core/protocol/operations/media.ts";
import { readHistory, sendMessage } from "../../core/protocol/operations/messages.ts";
import { ping } from "../../core/protocol/operations/session.ts";
import { openSocket } from "../../core/protocol/socket.ts";
import type { Fields } from "../../core/protocol/values.ts";

type Frame = Header & { body: Fields };
type Script = (request: Frame, socket: WebSocket) => void;

const PAGE = { chatId: "0", from: 1, backward: 1 };
const SEND = { chatId: "0", cid: 1, text: "тайна" };
const PROFILE = { profile: { contact: { id: 1 } } };

const reply = (socket: WebSocket, to: Header, body?: Fields, cmd = 1) => socket.send(encodeFrame({ ...to, cmd }, body));
const pushMessage = (socket: WebSocket, seq: number, id: number) =>
  socket.send(encodeFrame({ cmd: 0, seq, opcode: 128 }, { chatId: 0, message: { id } }));

/** A logged-in connection to a server that does what `scripts` says for an opcode. */
async function connect(test: TestContext, scripts: Record<number, Script>, options: Partial<ConnectionOptions> = {}) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  const heard: Frame[] = [];
  const all: Record<number, Script> = {
    1: (request, socket) => reply(socket, request),
    6: (request, socket) => reply(socket, request),
    19: (request, socket) => reply(socket, request, PROFILE),
    ...scripts,
  };
  server.on("connection", (socket) =>
    socket.on("message", (data: Buffer) => {
      const header = decodeHeader(data);
      heard.push({ ...header, body: decodeBody(data, header) });
      if (header.cmd === 0) all[header.opcode]?.(heard.at(-1)!, socket);
    }));
  await once(server, "listening");
  test.after(() => {
    for (const socket of server.clients) socket.terminate();
    server.close();
  });

  const events: PushEvent[] = [];
  const ends = new EventEmitter();
  const closed = once(ends, "close").then(([reason]) => reason as MaxError);
  const connection = await Connection.open({
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    deviceId: "device",
    appVersion: "1",
    timeoutMs: 20_000,
    onEvent: (event) => events.push(event),
    onClose: (reason) => ends.emit("close", reason),
    ...options,
  });
  test.after(() => connection.close());
  await connection.login({ token: "token" });
  return { connection, heard, events, closed };
}

function recordingPermit(): [Permit, string[]] {
  const calls: string[] = [];
  return [
    { departing: () => calls.push("departing"), refused: () => calls.push("refused") } as unknown as Permit,
    calls,
  ];
}

describe("a connection", () => {
  it("matches answers that come out of order, and takes no push for one", async (test) => {
    const held: Frame[] = [];
    const { connection } = await connect(test, {
      49(request, socket) {
        if (held.unshift(request) < 2) return;
        reply(socket, request, { messages: [{ id: 99 }] }, 0);
        reply(socket, { ...request, opcode: 48 }, { messages: [{ id: 98 }] });
        for (const each of held) reply(socket, each, { messages: [{ id: each.body.from }] });
      },
    });
    const pages = await Promise.all([1, 2].map((from) => connection.read(readHistory, { ...PAGE, from })));
    assert.deepEqual(pages.map(([message]) => message?.id), ["1", "2"]);
  });

  it("holds pushes until the login is handled, drops repeats across the wrap, and acknowledges each", async (test) => {
    const seqs = [65_535, 65_535, 0, 65_534, 1];
    const { connection, events, heard } = await connect(test, {
      19(request, socket) {
        seqs.forEach((seq, index) => pushMessage(socket, seq, index + 1));
        socket.send(encodeFrame({ cmd: 0, seq: 9, opcode: 1 }));
        reply(socket, request, PROFILE);
      },
    });
    assert.equal(events.length, 0);
    await connection.read(ping, undefined);
    assert.deepEqual(events.map((event) => event.type === "message" && event.message.id), ["1", "3", "5"]);
    assert.deepEqual(heard.filter(({ cmd }) => cmd === 1).map(({ seq, body }) => [seq, body]), [
      ...seqs.map((seq, index) => [seq, { chatId: 0, messageId: index + 1 }]),
      [9, {}],
    ]);
  });

  it("ends for good when MAX logs it out", async (test) => {
    const { connection, closed } = await connect(test, {
      49: (_, socket) => socket.send(encodeFrame({ cmd: 0, seq: 0, opcode: 20 })),
    });
    await assert.rejects(connection.read(readHistory, PAGE), { code: "authentication_error" });
    assert.equal((await closed).code, "authentication_error");
  });

  for (const [error, code] of [["proto.state", "provider_error"], ["login.token", "authentication_error"]]) {
    it(`ends when MAX keeps the socket open but answers a ping with ${error}`, async (test) => {
      const { connection } = await connect(test, { 1: (request, socket) => reply(socket, request, { error }, 3) });
      await assert.rejects(connection.read(ping, undefined), { code });
      assert.equal(connection.isOpen, false);
    });
  }

  it("notices by ping that MAX has gone silent", async (test) => {
    const { closed, connection } = await connect(test, { 1() {} }, { pingMs: 10, timeoutMs: 1000 });
    assert.equal((await closed).code, "network_error");
    assert.equal(connection.isOpen, false);
  });

  it("does not count as open after the computer has slept", async (test) => {
    const { connection } = await connect(test, {});
    const { now } = Date;
    test.after(() => void (Date.now = now));
    Date.now = () => now() + 600_000;
    assert.equal(connection.isOpen, false);
  });

  it("ends before its seq reaches 32767, failing no request", async (test) => {
    const { connection, heard } = await connect(test, {});
    while (connection.isOpen) await Promise.all(Array.from({ length: 500 }, () => connection.read(ping, undefined)));
    assert.ok(heard.at(-1)!.seq > 30_000 && heard.at(-1)!.seq < 32_767);
  });

  it("traces frames without their content", async (test) => {
    const entries: TraceEntry[] = [];
    const { connection } = await connect(test, {
      64: (request, socket) => reply(socket, request, { error: "chat.denied", message: "тайна" }, 3),
    }, { trace: (entry) => entries.push(entry) });
    await assert.rejects(connection.write(recordingPermit()[0], sendMessage, SEND));
    const { ms: _, bytes: __, ...last } = entries.at(-1)!;
    assert.deepEqual(last, { direction: "answer", opcode: 64, seq: 2, error: "chat.denied" });
  });
});

describe("P21 time-outs and damage", () => {
  it("fail one request and leave the connection usable", async (test) => {
    const { connection } = await connect(test, {
      49(request, socket) {
        if (request.body.from === 2) socket.send(encodeFrame({ ...request, cmd: 1 }, { a: 1 }).fill(0xc1, 10));
      },
    });
    await assert.rejects(connection.read(readHistory, PAGE, { timeoutMs: 10 }), { code: "timeout" });
    await assert.rejects(connection.read(readHistory, { ...PAGE, from: 2 }), { code: "invalid_response" });
    await connection.read(ping, undefined);
  });

  it("end the connection over a frame larger than any header can describe", async (test) => {
    const { connection } = await connect(test, { 49: (_, socket) => socket.send(Buffer.alloc(2 ** 24 + 100)) });
    await assert.rejects(connection.read(readHistory, PAGE), { code: "invalid_response" });
  });

  it("cover a server that never answers INIT", async (test) => {
    await assert.rejects(connect(test, { 6() {} }, { timeoutMs: 50 }), { code: "timeout" });
  });
});

describe("a handshake", () => {
  async function host(test: TestContext, onRequest: RequestListener): Promise<string> {
    const server = createServer(onRequest);
    await once(server.listen(0, "127.0.0.1"), "listening");
    test.after(() => server.close().closeAllConnections());
    return `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  it("can time out or be cancelled half way, without an unheard error", async (test) => {
    await assert.rejects(openSocket(await host(test, () => {}), 20), { code: "timeout" });
    const cancel = new AbortController();
    const url = await host(test, () => cancel.abort());
    await assert.rejects(openSocket(url, 20_000, cancel.signal), { code: "cancelled" });
  });

  for (
    const [status, code] of [[429, "rate_limited"], [503, "provider_unavailable"], [403, "network_error"]] as const
  ) {
    it(`that is refused with HTTP ${status} is ${code}`, async (test) => {
      const url = await host(test, (_, response) => response.writeHead(status).end());
      await assert.rejects(openSocket(url, 20_000), { code });
    });
  }
});

describe("P6 what a failed write leaves behind", () => {
  const cases: Record<string, [Script, string, string[]]> = {
    "a refusal": [(request, socket) => reply(socket, request, undefined, 3), "provider_error", [
      "departing",
      "refused",
    ]],
    "a dropped socket": [(_, socket) => socket.terminate(), "outcome_unknown", ["departing"]],
    "the disputed cmd 2": [(request, socket) => reply(socket, request, {}, 2), "outcome_unknown", ["departing"]],
    "an unreadable success": [(request, socket) => reply(socket, request, {}), "invalid_response", ["departing"]],
  };
  for (const [name, [script, code, expected]] of Object.entries(cases)) {
    it(`${name} is ${code}`, async (test) => {
      const { connection } = await connect(test, { 64: script });
      const [permit, calls] = recordingPermit();
      await assert.rejects(connection.write(permit, sendMessage, SEND), { code });
      assert.deepEqual(calls, expected);
    });
  }

  it("a cancelled wait is unknown, and a cancel beforehand sends nothing", async (test) => {
    const cancel = new AbortController();
    const { connection } = await connect(test, { 64: () => cancel.abort() });
    const [permit, calls] = recordingPermit();
    await assert.rejects(connection.write(permit, sendMessage, SEND, cancel), { code: "outcome_unknown" });
    await assert.rejects(connection.write(permit, sendMessage, SEND, cancel), { code: "cancelled" });
    assert.deepEqual(calls, ["departing"]);
  });

  it("a lost upload slot has changed nothing", async (test) => {
    const { connection } = await connect(test, { 87: (_, socket) => socket.terminate() });
    const [permit, calls] = recordingPermit();
    await assert.rejects(connection.write(permit, fileSlot, undefined), { code: "network_error" });
    assert.deepEqual(calls, []);
  });
});
