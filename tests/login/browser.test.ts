import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { loginInBrowser } from "../../core/login/browser-login.ts";
import { findBrowser } from "../../core/login/find-browser.ts";
import { makeTemporaryProfile, sweepTemporaryProfiles } from "../../core/login/temporary-profile.ts";
import { scriptedBrowser, testBrowser } from "./test-browser.ts";

const URL = "http://127.0.0.1:1/";
const DEVICE = "3f2b8c1e-5a47-4d09-b6e3-7c19a0d45e82";
const showing = (url: string) => ({ targetInfos: [{ targetId: "t", type: "page", url }] });
const stored = (value: string) => ({ result: { value } });

const root = mkdtempSync(join(tmpdir(), "max-browser-"));

function logIn(script: string, signal = new AbortController().signal) {
  const stateFolder = mkdtempSync(join(root, "case-"));
  const browser = testBrowser(stateFolder, script);
  const env = { ...browser.env, PATH: process.env.PATH, MAX_TOKEN: "from-environment" };
  return { browser, session: loginInBrowser({ url: URL, stateFolder, env, signal }) };
}

describe("P24 the browser's profile", { skip: process.platform === "win32" && "the browsers are scripts" }, () => {
  after(() => rmSync(root, { recursive: true }));

  it("is read over a pipe with no port, and goes after a login", async () => {
    const page = [showing(URL), showing(URL), { sessionId: "s" }];
    const { browser, session } = logIn(scriptedBrowser([...page, stored(`{"token":"T"}`), stored(`"${DEVICE}"`), {}]));
    assert.deepEqual(await session, { token: "T", deviceId: DEVICE });
    assert.match(browser.launch() ?? "", /--remote-debugging-pipe/);
    assert.doesNotMatch(browser.launch() ?? "", /debugging-port|no-sandbox|from-environment/);
    assert.deepEqual(browser.profiles(), []);
  });

  const endings = {
    "fails to start": ["exit 1", "configuration_error"],
    "is closed": [scriptedBrowser([showing(URL)]), "cancelled"],
    "loses its last window": [
      scriptedBrowser([showing(URL), showing("about:blank"), { targetInfos: [] }, {}]),
      "cancelled",
    ],
    "shows only another site": [
      scriptedBrowser([
        showing(URL),
        showing("http://127.0.0.1:10/"),
        { targetInfos: [] },
        stored(`{"token":"T"}`),
        {},
      ]),
      "cancelled",
    ],
  } as const;
  for (const [ending, [script, code]] of Object.entries(endings)) {
    it(`goes when the browser ${ending}`, async () => {
      const { browser, session } = logIn(script);
      await assert.rejects(session, { code });
      assert.ok(browser.launch());
      assert.deepEqual(browser.profiles(), []);
    });
  }

  it("goes at the time-out, even if the browser hangs", async () => {
    const { browser, session } = logIn("sleep 60", AbortSignal.timeout(100));
    await assert.rejects(session, { name: "TimeoutError" });
    assert.deepEqual(browser.profiles(), []);
  });

  it("is swept only once its login is over", () => {
    const state = mkdtempSync(join(root, "case-"));
    const { path } = makeTemporaryProfile(state, state);
    sweepTemporaryProfiles(state);
    assert.ok(existsSync(path));
    const notes = join(state, "browser-logins");
    utimesSync(join(notes, readdirSync(notes)[0]!), 0, 0);
    sweepTemporaryProfiles(state);
    assert.deepEqual([existsSync(path), readdirSync(notes)], [false, []]);
  });

  it("is kept out of a snap's private /tmp", () => {
    writeFileSync(join(root, "snap"), "");
    symlinkSync(join(root, "snap"), join(root, "chromium"));
    writeFileSync(join(root, "chromium-browser"), `#!/bin/sh\nexec /snap/bin/chromium "$@"\n`);
    for (const MAX_BROWSER of ["chromium", join(root, "chromium-browser")]) {
      const { temporaryFolder } = findBrowser({ MAX_BROWSER, PATH: root, HOME: "/home/anna" });
      assert.equal(temporaryFolder, "/home/anna/snap/chromium/common");
    }
    assert.throws(() => findBrowser({ MAX_BROWSER: "firefox", PATH: root }), { code: "configuration_error" });
  });
});
