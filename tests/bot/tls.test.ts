import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { describe, it } from "node:test";
import { RUSSIAN_ROOT } from "../../bot/api/root-certificate.ts";
import { download } from "../../core/media/download.ts";
import { openSocket } from "../../core/protocol/socket.ts";
import { PEOPLE } from "../../demo/bot/mod.ts";
import { makeChain } from "./certificates.ts";
import { clientRig } from "./client-rig.ts";

describe("P22 the extra root is trusted for the Bot API host alone", () => {
  const skip = spawnSync("openssl", ["version"]).error && "needs openssl";

  it("the embedded root is the published one", () => {
    assert.equal(
      new X509Certificate(RUSSIAN_ROOT).fingerprint256,
      "D2:6D:2D:02:31:B7:C3:9F:92:CC:73:85:12:BA:54:10:35:19:E4:40:5D:68:B5:BD:70:3E:97:88:CA:8E:CF:31",
    );
  });

  it(
    "the bot client trusts its endpoint's root, and downloads and the account's connection do not",
    { skip },
    async (t) => {
      const { root, tls } = makeChain();
      const { max, read } = await clientRig(t, { tls }, { root });
      assert.equal((await read("getMyInfo")).user_id, PEOPLE.bot);
      const network = { endpoint: max.url, timeoutMs: 20_000 };
      const untrusted = { code: "network_error" };
      await assert.rejects(download(`${max.url}/files/a`, { network }, () => Promise.resolve()), untrusted);
      await assert.rejects(openSocket(max.url.replace("https", "wss"), network.timeoutMs), untrusted);
      assert.equal(max.requests.length, 1);
    },
  );

  it("a host under another root never hears the token, whatever the environment says", { skip }, async (t) => {
    const { tls } = makeChain();
    const { max, reports, write } = await clientRig(t, { tls }, { root: RUSSIAN_ROOT });
    process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";
    t.after(() => delete process.env.NODE_TLS_REJECT_UNAUTHORIZED);
    await assert.rejects(write({ id: "editMyCommands", body: {} }), { code: "network_error" });
    assert.deepEqual([max.requests, reports], [[], []]);
  });
});
