import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { loginByQr, type PasswordRequest, type QrLoginOptions } from "../../core/login/qr-login.ts";
import { Connection } from "../../core/protocol/connection.ts";
import { WEB_APP_VERSION } from "../../core/protocol/web-client.ts";
import { type Readings, type StandIn, startStandIn } from "../../demo/account/mod.ts";

type LogIn = (options?: Partial<QrLoginOptions>) => Promise<string>;

async function withPhone(readings: Partial<Readings>, test: (max: StandIn, logIn: LogIn) => Promise<void>) {
  const max = await startStandIn({ readings: { qrPollingMs: 1, ...readings } });
  const device = { url: max.url, deviceId: crypto.randomUUID(), appVersion: WEB_APP_VERSION, timeoutMs: 15_000 };
  try {
    await test(max, (options) =>
      loginByQr({
        connect: () => Connection.open(device),
        show: (link) => void max.scanQr(link),
        askPassword: () => assert.fail("No password is set."),
        signal: new AbortController().signal,
        ...options,
      }));
    assert.deepEqual(max.violations, []);
  } finally {
    await max.close();
  }
}

describe("the QR login", () => {
  it("takes the token once the code is scanned", () =>
    withPhone({}, async (max, logIn) => {
      assert.equal(await logIn(), max.token);
      assert.deepEqual(max.opcodes(), [6, 288, 289, 291]);
    }));

  for (const wrongPassword of ["error", "inAnswer"] as const) {
    it(`asks again for a wrong cloud password, refused as ${wrongPassword}`, () =>
      withPhone({ wrongPassword }, async (max, logIn) => {
        max.world.password = { text: " пароль ", hint: "кот" };
        const asked: PasswordRequest[] = [];
        const askPassword = (request: PasswordRequest) => Promise.resolve(asked.push(request) > 1 ? " пароль " : "no");
        assert.equal(await logIn({ askPassword }), max.token);
        assert.deepEqual(asked, [{ hint: "кот", wasWrong: false }, { hint: "кот", wasWrong: true }]);
      }));
  }

  it("stops after three wrong passwords, and at once when MAX says too many", () =>
    withPhone({}, async (max, logIn) => {
      max.world.password = { text: "right" };
      const askPassword = () => Promise.resolve("wrong");
      await assert.rejects(logIn({ askPassword }), { code: "authentication_error", message: /was wrong/ });
      max.intercept(115, (call) => call.refuse("error.limit.violate"));
      await assert.rejects(logIn({ askPassword }), { code: "rate_limited" });
      assert.equal(max.opcodes().filter((opcode) => opcode === 115).length, 3 + 1);
    }));

  it("outlives a socket that was closed while the password was typed", () =>
    withPhone({}, async (max, logIn) => {
      max.world.password = { text: "right" };
      const device = { url: max.url, deviceId: crypto.randomUUID(), appVersion: WEB_APP_VERSION, timeoutMs: 15_000 };
      let onClose = () => {};
      const token = await logIn({
        connect: () => Connection.open({ ...device, onClose: () => onClose() }),
        askPassword: () =>
          new Promise((resolve) => {
            onClose = () => resolve("right");
            max.dropConnections();
          }),
      });
      assert.equal(token, max.token);
    }));

  it("says that an unscanned code expired, and asks for no other", () =>
    withPhone({ qrLifetimeMs: 50 }, async (max, logIn) => {
      await assert.rejects(logIn({ show() {} }), { code: "timeout", message: /expired/ });
      assert.equal(max.opcodes().filter((opcode) => opcode === 288).length, 1);
    }));
});
