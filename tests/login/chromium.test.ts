import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { BROWSER_DEVICE_ID } from "../../demo/account/mod.ts";
import { finished, type Sandbox, sandbox, until } from "../support/sandbox.ts";
import { HEADLESS_CHROMIUM, noChromium, testBrowser } from "./test-browser.ts";

/** Stays on its page until it is told to close or its pipe ends. */
const IDLE_BROWSER = `while read -r -d "" call <&3 && [[ $call != *Browser.close* ]]; do :; done`;

function withBrowser(box: Sandbox, script: string) {
  const browser = testBrowser(box.home, script);
  Object.assign(box.env, browser.env);
  return browser;
}

describe("P24 a login in the browser", () => {
  it("takes the token and device id from Chromium's page, and leaves no profile", { skip: noChromium }, async (t) => {
    const box = await sandbox(t, { token: "none" });
    const browser = withBrowser(box, HEADLESS_CHROMIUM);
    assert.equal((await box.json(["session", "start", "sms"])).tokenStore, "keychain");
    assert.deepEqual(Object.values(box.keychain.items()), [box.max.token]);
    await box.call("account.show");
    assert.deepEqual(box.max.logins.map(({ deviceId }) => deviceId), [BROWSER_DEVICE_ID, BROWSER_DEVICE_ID]);
    assert.deepEqual(browser.profiles(), []);
  });

  it("sweeps Chromium's profile at the next run after kill -9", { skip: noChromium }, async (t) => {
    const box = await sandbox(t, { token: "none" });
    const browser = withBrowser(box, `${HEADLESS_CHROMIUM.replace("exec ", "")}\nrm "${box.home}/launch"`);
    let isShown = false;
    box.max.interceptHttp("/", (_request, response) => void response.end(() => isShown = true));
    const child = box.spawn(["session", "start", "qr-chrome"]);
    await until(() => isShown, "the login page");
    child.kill("SIGKILL");
    await until(() => !browser.launch(), "Chromium to end with its pipe");
    assert.equal(browser.profiles().length, 1);
    await box.json(["runs", "list"]);
    assert.deepEqual(browser.profiles(), []);
  });

  for (const signals of [["SIGINT"], ["SIGHUP", "SIGTERM"]] as const) {
    it(`deletes the profile on ${signals.join(" and then ")}`, async (t) => {
      const box = await sandbox(t, { token: "none" });
      const browser = withBrowser(box, signals.length === 1 ? IDLE_BROWSER : "sleep 60");
      const child = box.spawn(["session", "start", "qr-chrome"]);
      await until(browser.launch);
      assert.equal(browser.profiles().length, 1);
      for (const signal of signals) child.kill(signal);
      assert.equal((await finished(child)).status, 130);
      assert.deepEqual([browser.profiles(), box.keychain.items()], [[], {}]);
    });
  }

  it("deletes the profile at --timeout", async (t) => {
    const box = await sandbox(t, { token: "none" });
    const browser = withBrowser(box, IDLE_BROWSER);
    await box.fails(9, ["session", "start", "sms", "--timeout", "1s"]);
    assert.deepEqual(browser.profiles(), []);
  });
});
