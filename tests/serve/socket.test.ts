import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import type { InputFile } from "../../core/files.ts";
import { fileSink } from "../../core/media/save.ts";
import { dial } from "../../core/serve/address.ts";
import { listenAt } from "../../core/serve/listen.ts";
import { authenticate } from "../../core/serve/pipe-key.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { type Json, sandbox, until } from "../support/sandbox.ts";
import { RawClient, served } from "./rig.ts";

const SEND = { chat: "0", text: "привет" };
const onWindows = process.platform === "win32" && "a named pipe wants its key first";

describe("P7 the server obeys too", { skip: onWindows }, () => {
  it("answers a bare request with the `--json` value, on a private socket", async (t) => {
    const { box, path } = await served(t);
    const raw = await RawClient.open(path);
    const { result } = await raw.ask("messages.send", SEND);
    assert.equal(result.message.text, SEND.text);
    assert.equal((await raw.ask("sends.list")).result.items[0].outcome, "sent");
    assert.equal(raw.heard.length, 2);
    assert.ok(!JSON.stringify([await raw.ask("hello"), await raw.ask("account.show")]).includes(box.max.token));
    assert.equal(statSync(path).mode & 0o777, 0o600);
  });

  it("takes only known actions in their declared shape", async (t) => {
    const { box, path } = await served(t);
    const raw = await RawClient.open(path);
    const file = box.write("notes.txt", "x");
    const refused: [string, unknown][] = [
      ["64", SEND],
      ["config.set", { key: "readOnly", value: "false" }],
      ["server.stop", {}],
      ["__proto__", {}],
      ["messages.send", ["0", "привет"]],
      ["hello", { profile: "other" }],
      ...[{ opcode: 64 }, { profile: "other" }, { confirmed: true }, { file: [file] }, { file: [{ path: file }] }]
        .map((extra): [string, unknown] => ["messages.send", { ...SEND, ...extra }]),
    ];
    for (const [method, params] of refused) assert.equal((await raw.ask(method, params)).error.code, 2, method);
    await raw.ask("hello", { files: true });
    assert.equal(
      (await raw.ask("messages.send", { ...SEND, file: [{ name: "a", size: 1, path: file }] })).error.code,
      2,
    );
    const extra = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "messages.send", params: SEND, profile: "other" });
    assert.equal((await raw.line(extra, 0)).error.code, 2);
    for (const line of ["{", "[]", "null", '"x"']) assert.equal((await raw.line(line, null)).error.code, 2);
    assert.equal(
      (await raw.line(JSON.stringify({ jsonrpc: "2.0", method: "messages.send", params: SEND }), null)).error.code,
      2,
    );
    assert.deepEqual(box.max.writes, []);
  });

  it("applies a changed setting at once, and a hello only narrows", async (t) => {
    const { box, path } = await served(t);
    const raw = await RawClient.open(path);
    box.configure({ readOnly: true });
    assert.equal((await raw.ask("messages.send", SEND)).error.code, 5);
    box.configure({});
    await raw.ask("hello", { role: "agent", actions: ["messages.send"], confirm: true });
    await raw.ask("hello", { role: "owner", actions: ["messages.send", "chats.list"], confirm: false });
    assert.equal((await raw.ask("chats.list")).error.code, 5);
    assert.equal((await raw.ask("messages.send", SEND)).error.code, 7);
    assert.deepEqual(box.max.writes, []);
  });

  it("lets no oversize, partial or unread request hurt another client", async (t) => {
    const { path, call } = await served(t);
    const [oversize, partial, deaf] = await Promise.all([RawClient.open(path), dial(path), dial(path)]);
    partial.write('{"jsonrpc":"2.0","id":1,"method":"messa');
    for (let id = 0; id < 3000; id++) deaf.write(`{"jsonrpc":"2.0","id":${id},"method":"chats.list"}\n`);
    assert.match((await oversize.line("x".repeat(5_000_000), null)).error.message, /over \d+ bytes/);
    assert.equal((await call("messages.send", SEND)).message.text, SEND.text);
    for (const socket of [partial, deaf]) socket.destroy();
  });

  it("answers a client that has closed its writing half, as `echo | nc` does", async (t) => {
    const { box, path } = await served(t);
    box.max.latencyMs = 50;
    const raw = await RawClient.open(path);
    raw.socket.end(JSON.stringify({ jsonrpc: "2.0", id: "a", method: "messages.send", params: SEND }));
    await once(raw.socket, "close");
    assert.equal(raw.heard[0].result.message.text, SEND.text);
  });

  it("answers a last line without its newline, which waited behind others", async (t) => {
    const { box, path } = await served(t);
    box.max.latencyMs = 50;
    const raw = await RawClient.open(path);
    const request = (id: number) => JSON.stringify({ jsonrpc: "2.0", id, method: "account.sessions.list" });
    raw.socket.write(Array.from({ length: 40 }, (_, id) => `${request(id)}\n`).join(""));
    await until(() => box.max.opcodes().includes(96));
    await once(raw.socket.end(request(40)), "close");
    assert.equal(raw.heard.length, 41);
  });

  it("ends a stream on `cancel`", async (t) => {
    const { path } = await served(t);
    const raw = await RawClient.open(path);
    const watch = raw.ask("watch");
    raw.socket.write('{"jsonrpc":"2.0","method":"cancel","params":{"id":1}}\n');
    assert.equal((await watch).error.code, 130);
  });
});

describe("calls through the server", () => {
  it("report a send that is cancelled in flight as unknown, with its id", async (t) => {
    const { box, call } = await served(t);
    const cancel = new AbortController();
    box.max.intercept(64, (request) => {
      cancel.abort();
      return request.silence();
    });
    const error = await call("messages.send", SEND, { signal: cancel.signal }).catch((error) => error);
    assert.equal(error.code, "outcome_unknown");
    assert.ok(error.details.sendId);
  });

  it("keep a dry run dry", async (t) => {
    const { box, call } = await served(t);
    assert.equal((await call("messages.send", SEND, { dryRun: true })).dryRun, true);
    assert.deepEqual(box.max.writes, []);
  });
});

describe("files through the server", () => {
  const bytes = randomBytes(3_000_000);
  const digest = (data: Uint8Array) => createHash("sha256").update(data).digest("hex");
  const fileOf = (size: number): InputFile => ({
    name: "Отчёт 1.bin",
    size,
    async *stream() {
      yield bytes;
    },
  });

  it("go up and come down whole", async (t) => {
    const { box, call } = await served(t);
    const { message } = await call("messages.send", { chat: "0", file: [fileOf(bytes.length)] });
    await call("messages.download", { chat: "0", message: message.id }, { save: fileSink(`${box.home}/out/`) });
    assert.equal(digest(readFileSync(join(box.home, "out", "Отчёт 1.bin"))), digest(bytes));
  });

  it("send nothing when the bytes fall short of the size", async (t) => {
    const { box, call } = await served(t);
    await assert.rejects(call("messages.send", { chat: "0", file: [fileOf(bytes.length + 1)] }), {
      code: "validation_error",
    });
    assert.ok(!box.max.opcodes().includes(64));
    box.max.violations.length = 0;
  });

  it("leave no part of a download that breaks off", async (t) => {
    const { box, call } = await served(t);
    const { items } = await call("messages.list", { chat: DEMO.chats.olga, all: true });
    const { id } = items.find(({ attachments }: Json) => attachments[0]?.kind === "file");
    box.max.interceptHttp("/media", (_, response) => void response.write(bytes, () => response.destroy()));
    const save = fileSink(`${box.home}/out/`);
    await assert.rejects(call("messages.download", { chat: DEMO.chats.olga, message: id }, { save }), {
      code: "network_error",
    });
    assert.deepEqual(readdirSync(join(box.home, "out")), []);
  });
});

describe("the key of a named pipe", { skip: onWindows }, () => {
  async function meet(t: Parameters<typeof sandbox>[0], clientKey: string) {
    const path = join((await sandbox(t)).home, "pipe");
    const outcomes: string[] = [];
    const server = await listenAt(
      path,
      (socket) =>
        authenticate(socket, "key", "server").then(
          () => outcomes.push("in") && socket.end("secret"),
          () => outcomes.push("out"),
        ),
    );
    const client = await authenticate(await dial(path), clientKey, "client").catch(() => undefined);
    const heard = client && Buffer.concat(await client.toArray()).toString();
    await until(() => outcomes.length > 0);
    server.close();
    return [outcomes[0], heard];
  }

  it("admits two ends that share it", async (t) => assert.deepEqual(await meet(t, "key"), ["in", "secret"]));
  it("gives a stranger nothing", async (t) => assert.deepEqual(await meet(t, "guess"), ["out", undefined]));

  it("keeps a client from talking to whoever took the name first", async (t) => {
    const path = join((await sandbox(t)).home, "pipe");
    const server = await listenAt(path, (socket) => socket.resume().end(randomBytes(64)));
    await assert.rejects(authenticate(await dial(path), "key", "client"));
    server.close();
  });
});
