import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { describe, it } from "node:test";
import { file, generatedBytes, SAMPLE_PHOTO } from "../../demo/account/mod.ts";
import { BROWSER, start, textMessage, wrap } from "./raw-client.ts";

const download = async (url: string) => Buffer.from(await (await fetch(url, { headers: BROWSER })).arrayBuffer());

function postFile(url: string, range: string): Promise<number> {
  const headers = {
    ...BROWSER,
    "content-type": "application/octet-stream",
    "content-disposition": `attachment; filename=${encodeURIComponent("Отчёт 1.pdf")}`,
    "content-range": range,
  };
  return fetch(url, { method: "POST", headers, body: "12345" }).then((reply) => reply.text().then(() => reply.status));
}

describe("files on the stand-in", () => {
  it("takes a file, refuses it until it is ready, and serves it back", async (t) => {
    const { standIn, ask } = await start(t, { readings: { notReadySends: 1, redirects: 2 } });
    const { info: [{ url, fileId }] } = await ask(87, { count: 1 });
    assert.equal(await postFile(url, "0-4/5"), 200);
    const request = textMessage("0", 1, { attaches: [{ _type: "FILE", fileId: wrap(fileId) }] });
    assert.equal((await ask(64, request)).error, "attachment.not.ready");
    const { message } = await ask(64, request);
    assert.equal(message.attaches[0].name, "Отчёт 1.pdf");
    const link = await ask(88, { chatId: wrap("0"), messageId: wrap(message.id), fileId: wrap(fileId) });
    assert.equal(String(await download(link.url)), "12345");
    assert.deepEqual(standIn.violations, []);
  });

  it("refuses a file whose range names the unit", async (t) => {
    const { standIn, ask } = await start(t);
    assert.equal(await postFile((await ask(87, { count: 1 })).info[0].url, "bytes 0-4/5"), 400);
    assert.match(standIn.violations.join(), /Content-Range/);
  });

  it("takes a photo as a form", async (t) => {
    const { ask } = await start(t);
    const body = new FormData();
    body.set("file", new Blob([new Uint8Array(SAMPLE_PHOTO)], { type: "image/png" }), "image.png");
    const { url } = await ask(80, { count: 1 });
    const { photos } = await (await fetch(url, { method: "POST", headers: BROWSER, body })).json();
    const photoToken = Object.values<{ token: string }>(photos)[0]!.token;
    const { message } = await ask(64, textMessage("0", 1, { attaches: [{ _type: "PHOTO", photoToken }] }));
    assert.deepEqual(await download(message.attaches[0].baseUrl), SAMPLE_PHOTO);
  });

  it("generates the content of a file that has only a size", async (t) => {
    const { standIn } = await start(t);
    const { fileId } = file(standIn.world, "big.bin", 2_500_000);
    const content = await download(`${standIn.origin}/media/${fileId}`);
    assert.ok(content.equals(Buffer.concat([...generatedBytes(2_500_000)])));
    assert.equal(content[2_499_999], 2_499_999 % 251);
  });
});
