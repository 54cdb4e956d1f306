import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { entriesOf } from "../../cli/entries.ts";
import { ACCOUNT_SUITE, botSuite } from "../../cli/suites.ts";
import { standardFolders } from "../../core/profile/folders.ts";
import { Profile } from "../../core/profile/profile.ts";
import { emptyWorld, startStandIn } from "../../demo/account/mod.ts";
import { sandbox } from "../support/sandbox.ts";

describe("P10 an agent stays in its profile", () => {
  test("the lock refuses any other profile, however it is named", async (t) => {
    const box = await sandbox(t);
    box.write(
      "config/config.json",
      JSON.stringify({ defaultProfile: "other", profiles: { Work: { readOnly: true } } }),
    );
    const env = { MAX_PROFILE_LOCK: "WORK" };
    for (const name of ["other", "default", "demo"]) await box.fails(5, [name, "account", "show"], { env });
    await box.fails(5, ["account", "show"], { env: { ...env, MAX_PROFILE: "other" } });
    assert.deepEqual(box.max.logins, []);
    assert.match((await box.fails(5, ["messages", "send", "0", "a"], { env })).message, /read-only/);
    await box.json(["work", "account", "show"], { env });
  });

  test("an agent's CLI changes no settings, lists or approvals", async (t) => {
    const box = await sandbox(t);
    const entries = [ACCOUNT_SUITE, await botSuite()].flatMap(entriesOf);
    const open = entries.filter((entry) => entry.action || entry.declared.openToAgents).map(({ words }) =>
      words.join(" ")
    );
    const policy =
      /^(bot )?(config (un)?set|recipients (?!list)|hidden|approvals|session|setup|auth (set|remove)|chats rules (un)?set|store (backup|restore|clear))/;
    assert.deepEqual(open.filter((name) => policy.test(name)), []);
    for (const env of [{ MAX_PROFILE_LOCK: "default" }, { AI_AGENT: "1" }, { CLAUDECODE: "1" }]) {
      await box.fails(5, ["config", "set", "readOnly", "false"], { env });
    }
    await box.json(["config", "show"], { env: { AI_AGENT: "1" } });
  });

  test("a path, a bot's entry and a command's name are no profiles", async (t) => {
    const box = await sandbox(t);
    for (const name of ["../x", "bot:x", "Chats"]) await box.fails(2, [name, "account", "show"]);
    await box.fails(2, ["account", "show"], { env: { MAX_PROFILE: "messages" } });
    assert.deepEqual(box.max.logins, []);
  });

  test("a profile reads only its own account's archive", async (t) => {
    const box = await sandbox(t);
    await box.json(["first", "messages", "list", "Мама"]);
    await box.fails(4, ["second", "chats", "list", "--offline"]);
    Object.assign(box.max.world, emptyWorld({ me: "555", token: "second-token" }));
    await box.json(["second", "account", "show"], { env: { MAX_TOKEN: "second-token" } });
    await box.fails(6, ["second", "messages", "list", "Мама", "--offline"]);
    await box.json(["first", "messages", "list", "Мама", "--offline"]);
  });
});

describe("P16 a token goes only where it came from", () => {
  test("an endpoint must be on this machine", () => {
    const make = (MAX_ENDPOINT: string) => new Profile({ name: "a", env: { MAX_ENDPOINT } });
    for (
      const url of [
        "ws://example.test",
        "ws://127.0.0.1.example.test",
        "ws://127.0.0.1@example.test",
        "ws://0.0.0.0:1",
        "http://127.0.0.1:1",
        "127.0.0.1:1",
      ]
    ) {
      assert.throws(() => make(url), { code: "configuration_error" }, url);
    }
    for (const url of ["ws://127.0.0.1:1", "ws://localhost:1/websocket", "ws://[::1]:1"]) {
      assert.equal(make(url).endpoint, url);
    }
  });

  test("another endpoint or any moved folder has its own token and archives", () => {
    const { config, state } = standardFolders();
    const standard = { MAX_CONFIG_DIR: config, MAX_STATE_DIR: state };
    const moves = [{}, { MAX_ENDPOINT: "ws://127.0.0.1:1" }, { MAX_ENDPOINT: "ws://127.0.0.1:2" }, {
      MAX_CONFIG_DIR: "/a",
    }, { MAX_STATE_DIR: "/a" }];
    const profiles = [...moves.map((move) => ({ ...standard, ...move })), { HOME: "/b", USERPROFILE: "/b" }].map((
      env,
    ) => new Profile({ name: "work", env }));
    assert.equal(profiles[0]!.secretEntry, "work");
    assert.equal(profiles[0]!.as("bot").secretEntry, "bot:work");
    assert.equal(new Set(profiles.map(({ secretEntry }) => secretEntry)).size, profiles.length);
    assert.equal(new Set(profiles.map(({ dataFolder }) => dataFolder)).size, profiles.length);
  });

  test("a stored token reaches no other server, and no other state folder", async (t) => {
    const box = await sandbox(t, { token: "stored", settings: { serve: false } });
    const other = await startStandIn();
    t.after(() => other.close());
    await box.fails(4, ["account", "show"], { env: { MAX_ENDPOINT: other.url } });
    await box.fails(4, ["account", "show"], { env: { MAX_STATE_DIR: join(box.home, "empty") } });
    assert.deepEqual([other.logins, box.max.logins], [[], []]);
    await box.json(["account", "show"]);
  });
});
