import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, describe, it } from "node:test";
import type { MaxError } from "../../core/errors.ts";
import { openSecrets } from "../../core/profile/secrets/mod.ts";
import { fakeKeychain, type KeychainMode } from "./fake-keychain.ts";

const TOKEN = `An_${"Sx6HQ9-".repeat(90)}`;
const PLATFORMS = ["linux", "darwin", "win32"] as const;
const skip = process.platform === "win32" && "the fake programs are shell scripts";

const root = mkdtempSync(join(tmpdir(), "max-secrets-"));

function setUp(platform: NodeJS.Platform = "linux", mode?: KeychainMode) {
  const folder = mkdtempSync(join(root, "case-"));
  const keychain = fakeKeychain(join(folder, "bin"), mode);
  const credentialsPath = join(folder, "config", "credentials.json");
  const env = { ...keychain.env, MAX_TOKEN: "from-environment", MAX_BOT_TOKEN: "from-environment" };
  return { keychain, credentialsPath, secrets: openSecrets({ credentialsPath, env, platform }) };
}

const keychainFault = (pattern: RegExp) => (error: MaxError) => {
  assert.equal(error.code, "configuration_error");
  assert.match(error.message, pattern);
  assert.doesNotMatch(JSON.stringify(error), /log in|session start|Sx6HQ9/);
  return true;
};

describe("P14 the token lives in the keychain", { skip }, () => {
  after(() => rmSync(root, { recursive: true }));

  for (const platform of PLATFORMS) {
    it(`${platform}: stores, replaces and removes entries apart, with no token in argv or the environment`, async () => {
      const { secrets, keychain, credentialsPath } = setUp(platform);
      const awkward = `-w"a\\"b'$(c)\`d\`;\\`;
      assert.equal(await secrets.read("work"), undefined);
      await secrets.write("work", "older");
      assert.equal(await secrets.write("work", TOKEN), "keychain");
      await secrets.write("bot:work@1a2b3c4d", awkward);
      assert.deepEqual(keychain.items(), { "work": TOKEN, "bot:work@1a2b3c4d": awkward });
      assert.deepEqual(await secrets.read("work"), { token: TOKEN, store: "keychain" });
      assert.equal(existsSync(credentialsPath), false);

      await secrets.remove("work");
      await secrets.remove("work");
      assert.deepEqual(keychain.items(), { "bot:work@1a2b3c4d": awkward });
      for (const secret of [TOKEN, btoa(TOKEN), "from-environment"]) assert.ok(!keychain.exposed().includes(secret));
    });

    it(`${platform}: refuses a token that would be cut, and keeps the working one`, async () => {
      const { secrets, keychain } = setUp(platform);
      const longest = { linux: 8191, darwin: 3800, win32: 2560 }[platform];
      await secrets.write("work", "x".repeat(longest));
      await assert.rejects(secrets.write("work", "y".repeat(longest + 1)), { code: "validation_error" });
      assert.deepEqual(keychain.items(), { work: "x".repeat(longest) });
    });

    it(`${platform}: reports a keychain that keeps only a part or fails, without its words`, async () => {
      const { secrets, keychain, credentialsPath } = setUp(platform, "lossy");
      await assert.rejects(secrets.write("work", TOKEN), keychainFault(/did not return/));
      keychain.setMode("broken");
      await assert.rejects(secrets.write("work", TOKEN), keychainFault(/failed/));
      assert.equal(existsSync(credentialsPath), false);
    });
  }

  for (const platform of ["linux", "darwin"] as const) {
    it(`${platform}: a locked keychain is neither an absent token nor a reason to use the file`, async () => {
      const { secrets, keychain, credentialsPath } = setUp(platform);
      await secrets.write("work", TOKEN);
      keychain.setMode("locked");
      await assert.rejects(secrets.read("work"), keychainFault(/is locked/));
      await assert.rejects(secrets.write("work", "newer"), keychainFault(/is locked/));
      await assert.rejects(secrets.remove("work"), keychainFault(/is locked/));
      assert.equal(existsSync(credentialsPath), false);
    });
  }

  it("gives up on a keychain that never answers, on every system", async () => {
    await Promise.all(PLATFORMS.map(async (platform) => {
      const { secrets, credentialsPath } = setUp(platform, "hanging");
      const unreachable = keychainFault(/unreachable.* [34](\.5)? s/);
      await Promise.all(
        [secrets.read("work"), secrets.write("work", TOKEN)].map((call) => assert.rejects(call, unreachable)),
      );
      assert.equal(existsSync(credentialsPath), false);
    }));
  });

  it("refuses a token that could end a line, before running any program", async () => {
    const { secrets, keychain } = setUp("darwin");
    for (const token of ["", "a b", "a\ndelete-keychain", "токен"]) {
      await assert.rejects(secrets.write("work", token), { code: "validation_error" });
    }
    assert.deepEqual(keychain.calls(), []);
  });

  it("uses a private, versioned file where there is no keychain, under umask 000 too", async () => {
    const withoutProgram = { credentialsPath: join(root, "bare", "credentials.json"), env: { PATH: root } };
    const machines = [
      setUp("linux", "unavailable"),
      setUp("win32", "unavailable"),
      { ...withoutProgram, secrets: openSecrets({ ...withoutProgram, platform: "linux" }) },
    ];
    const umask = process.umask(0);
    try {
      for (const { secrets, credentialsPath } of machines) {
        assert.equal(await secrets.read("work"), undefined);
        await assert.rejects(secrets.write("work", TOKEN, { store: "keychain" }), keychainFault(/unavailable/));
        assert.equal(await secrets.write("work", TOKEN), "file");
        assert.deepEqual(await secrets.read("work"), { token: TOKEN, store: "file" });
        assert.deepEqual(JSON.parse(readFileSync(credentialsPath, "utf8")), { version: 1, tokens: { work: TOKEN } });
        assert.equal(statSync(credentialsPath).mode & 0o777, 0o600);
        assert.equal(statSync(dirname(credentialsPath)).mode & 0o777, 0o700);
        await secrets.remove("work");
        assert.equal(existsSync(credentialsPath), false);
      }
    } finally {
      process.umask(umask);
    }
  });

  it("tells cron that the keychain is out of reach, rather than that nobody logged in", async () => {
    const { secrets, keychain } = setUp();
    await secrets.write("work", TOKEN);
    keychain.setMode("unavailable");
    await assert.rejects(secrets.read("work"), keychainFault(/unreachable from here/));
    await assert.rejects(secrets.remove("work"), keychainFault(/unreachable from here/));
    assert.equal(await secrets.read("other"), undefined);
  });

  it("leaves no copy behind when a token moves between the stores", async () => {
    const { secrets, keychain, credentialsPath } = setUp();
    await secrets.write("work", "first");
    await secrets.write("work", "second", { store: "file" });
    assert.deepEqual(keychain.items(), {});
    await secrets.write("work", "third");
    assert.equal(existsSync(credentialsPath), false);
    assert.deepEqual(await secrets.read("work"), { token: "third", store: "keychain" });
  });

  it("takes the file as the way out of a locked keychain, and still reports the copy left there", async () => {
    const { secrets, keychain } = setUp();
    await secrets.write("work", "first");
    keychain.setMode("locked");
    await secrets.write("work", "second", { store: "file" });
    const calls = keychain.calls().length;
    assert.deepEqual(await secrets.read("work"), { token: "second", store: "file" });
    assert.equal(keychain.calls().length, calls);
    await assert.rejects(secrets.remove("work"), keychainFault(/is locked/));
  });

  it("neither quotes nor overwrites a damaged or newer file", async () => {
    const { secrets, credentialsPath } = setUp();
    mkdirSync(dirname(credentialsPath));
    for (const content of [`{"tokens": ${TOKEN}`, "null", `{"version":1,"tokens":{"a":1}}`, `{"version":2}`]) {
      writeFileSync(credentialsPath, content);
      for (const call of [() => secrets.read("work"), () => secrets.write("work", "new", { store: "file" })]) {
        await assert.rejects(
          call,
          (error: MaxError) => /damaged|newer/.test(error.message) && !/Sx6/.test(error.message),
        );
      }
      assert.equal(readFileSync(credentialsPath, "utf8"), content);
    }
  });

  it("waits for another writer of the file, and takes over from one that died", async () => {
    const { secrets, credentialsPath } = setUp();
    const lock = `${credentialsPath}.lock`;
    mkdirSync(lock, { recursive: true });
    const writing = secrets.write("__proto__", TOKEN, { store: "file" });
    writeFileSync(credentialsPath, JSON.stringify({ version: 1, tokens: { other: "kept" } }));
    utimesSync(lock, 0, 0);
    await writing;
    assert.equal((await secrets.read("other"))?.token, "kept");
    assert.equal((await secrets.read("__proto__"))?.token, TOKEN);
  });
});
