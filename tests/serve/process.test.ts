/** The server as people meet it: started by the built command, in a process of its own. */
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { describe, it } from "node:test";
import { openSecrets } from "../../core/profile/secrets/mod.ts";
import { serverStatus } from "../../core/serve/control.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { finished, MAX_COMMAND, ROOT, sandbox, until } from "../support/sandbox.ts";

const stored = { token: "stored" } as const;

describe("P23 one connection for a profile", () => {
  it("twenty commands at once make one server, one login and one notice", async (t) => {
    const box = await sandbox(t, stored);
    const runs = await Promise.all(Array.from({ length: 20 }, () => box.run(["chats", "list", "--json"])));
    assert.deepEqual(runs.map(({ status }) => status), Array(20).fill(0));
    assert.equal(box.max.logins.length, 1);
    assert.equal(runs.filter(({ stderr }) => stderr.includes("4.3.7")).length, 1);

    const { running, pid, socket } = await box.json(["server", "status"]);
    assert.ok(running && pid > 0 && socket);
    await box.json(["server", "stop"]);
    assert.deepEqual(await serverStatus(box.profile()), { running: false, pid: null, socket: null });
    const { items } = await box.json(["server", "logs"]);
    assert.equal(items.filter(({ event }: { event: string }) => event === "started").length, 1);
    await until(() => box.max.online() === 0);
  });

  it("`--no-serve`, `serve false` and MAX_TOKEN start no server", async (t) => {
    const box = await sandbox(t, stored);
    await box.json(["account", "show", "--no-serve"]);
    await box.json(["account", "show"], { env: { MAX_TOKEN: box.max.token } });
    box.configure({ serve: false });
    await box.json(["account", "show"]);
    assert.ok(!box.files().some((path) => path.endsWith("default.log")));
  });

  it("of two `serve` started together one serves, and the other says so", async (t) => {
    const box = await sandbox(t, stored);
    const both = [box.run(["serve"]), box.run(["serve"])];
    assert.match((await Promise.race(both)).stderr, /already running/);
    await box.json(["account", "show", "--no-serve"]);
    await box.json(["server", "stop"]);
    assert.deepEqual([...(await Promise.all(both)).map(({ status }) => status), box.max.logins.length], [0, 0, 1]);
  });
});

describe("the server survives", () => {
  it("`kill -9` in the middle of a send: that is unknown, and the next command starts afresh", async (t) => {
    const box = await sandbox(t, stored);
    box.max.intercept(64, async (call) => {
      process.kill((await serverStatus(box.profile())).pid!, "SIGKILL");
      return call.silence();
    }, { times: 1 });
    await box.fails(14, ["messages", "send", "0", "раз"]);
    assert.equal((await box.call("sends.list")).items[0].outcome, "unknown");
    assert.equal((await box.json(["messages", "send", "0", "два"])).message.text, "два");
    assert.equal((await serverStatus(box.profile())).running, true);
  });

  it("a state folder too long for a socket's path", async (t) => {
    const box = await sandbox(t, { token: "none" });
    box.env.MAX_STATE_DIR = join(box.home, "длинная папка ".repeat(8).trim());
    await openSecrets(box.profile()).write(box.profile().secretEntry, box.max.token, { store: "file" });
    await box.json(["account", "show"]);
    const { running, socket } = await serverStatus(box.profile());
    await box.json(["server", "stop"]);
    assert.deepEqual([running, existsSync(socket!)], [true, false]);
  });

  it("an upgrade under it: a watch goes on with the new one, and misses nothing", async (t) => {
    const box = await sandbox(t, stored);
    const [installed, entry] = [join(box.home, "installed"), join(box.home, "installed", "max.cjs")];
    const install = (to: string) =>
      cpSync(join(ROOT, "dist"), to, { recursive: true, filter: (path) => !/\.wasm$|cache$/.test(path) });
    install(installed);
    const [program, ...args] = [...MAX_COMMAND.slice(0, -1), entry, "watch", "--limit", "1"];
    const watch = spawn(program!, args, { env: { ...box.env, NODE_PATH: join(ROOT, "node_modules") } });
    t.after(() => void watch.kill());
    const ended = finished(watch);
    await new Promise((resolve) => watch.stderr.on("data", (text) => text.includes("Watching") && resolve(text)));
    const before = (await serverStatus(box.profile())).pid;

    // No file of a new build lies where the old one's did.
    rmSync(installed, { recursive: true });
    install(join(installed, "new"));
    writeFileSync(entry, 'require("./new/max.cjs");');
    await until(() => box.max.online() === 0);
    box.max.receive(DEMO.chats.mother, "между серверами");
    const { status, stdout, stderr } = await ended;
    assert.equal(status, 0, stderr);
    assert.match(stdout, /между серверами/, stderr);
    assert.notEqual((await serverStatus(box.profile())).pid ?? before, before);
  });

  it("being started by an agent, and passes no token or lock on", { skip: process.platform !== "linux" }, async (t) => {
    const box = await sandbox(t, stored);
    await box.json(["account", "show"], { env: { MAX_PROFILE_LOCK: "default", MAX_BOT_TOKEN: "bot-secret" } });
    const { pid } = await serverStatus(box.profile());
    assert.doesNotMatch(readFileSync(`/proc/${pid}/environ`, "utf8"), /bot-secret|MAX_PROFILE_LOCK/);
  });
});
