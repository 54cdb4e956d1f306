import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { describe, it } from "node:test";
import fc from "fast-check";
import { drawQrCode } from "../../core/login/qr-code.ts";
import { serveQrPage } from "../../core/login/qr-page.ts";
import { readPageQr, readTerminalQr } from "./read-qr.ts";

const LINK = "https://max.example/:auth/3f2b8c1e-5a47-4d09-b6e3-7c19a0d45e82";

describe("the terminal's QR code", () => {
  it("reads back as the unchanged link, with and without colour", () => {
    const reads = fc.property(fc.webPath(), fc.boolean(), (path, colour) => {
      const lines = drawQrCode(LINK + path, { columns: 200, colour }) ?? [];
      assert.equal(readTerminalQr(lines.join("\n")), LINK + path);
      assert.equal(lines.join("").includes("\x1b"), colour);
    });
    fc.assert(reads, { seed: 288, numRuns: 8 });
  });

  it("fits 80 by 24, and is not drawn where its lines would wrap", () => {
    const lines = drawQrCode(LINK, { columns: 80, colour: false }) ?? [];
    assert.ok(lines.length > 0 && lines.length <= 21);
    assert.equal(drawQrCode(LINK, { columns: lines[0]!.length - 1, colour: false }), undefined);
  });
});

describe("P24 the QR page", () => {
  it("shows the code but not its link, only at a random loopback address, until it is closed", async () => {
    const [page, other] = [await serveQrPage(LINK), await serveQrPage(LINK)];
    other.close();
    try {
      assert.match(page.url, /^http:\/\/127\.0\.0\.1:\d+\/[\w-]{22}$/);
      assert.notEqual(new URL(page.url).pathname, new URL(other.url).pathname);
      const response = await fetch(page.url);
      const html = await response.text();
      assert.equal(readPageQr(html), LINK);
      assert.ok(!html.includes("3f2b8c1e"));
      assert.equal(response.headers.get("cache-control"), "no-store");

      for (const request of [() => get(new URL("/", page.url)), () => get(page.url, { headers: { host: "a.test" } })]) {
        const [refusal] = await once(request(), "response");
        assert.equal(refusal.resume().statusCode, 404);
      }
    } finally {
      page.close();
    }
    await assert.rejects(fetch(page.url));
  });
});
