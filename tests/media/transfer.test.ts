import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import type { RequestListener } from "node:http";
import { buffer, text } from "node:stream/consumers";
import { describe, it } from "node:test";
import { download, type DownloadOptions } from "../../core/media/download.ts";
import { fileSink } from "../../core/media/save.ts";
import { upload } from "../../core/media/upload.ts";
import { chunks, memoryFile, newFolder, withHost } from "./support.ts";

const at = (endpoint: string, timeoutMs = 30_000) => ({ network: { endpoint, timeoutMs } });

describe("P20 P21 a download that fails leaves no file", () => {
  const stall: RequestListener = (_, response) => void response.writeHead(200, { "content-length": 9 }).write("half");
  const fails = (code: string, host: RequestListener, options: Partial<DownloadOptions> = {}, timeoutMs?: number) =>
    withHost(host, async (origin) => {
      const folder = newFolder();
      const saving = download(
        `${origin}/a?signature=SIGNED`,
        { ...at(origin, timeoutMs), ...options },
        ({ bytes }) => fileSink(folder)({ name: "a", bytes }),
      );
      await assert.rejects(saving, (error: Error & { code: string }) => {
        assert.doesNotMatch(JSON.stringify(error), /SIGNED/);
        return error.code === code;
      });
      assert.deepEqual(readdirSync(folder), []);
    });

  it("when more than 4 GiB is announced", () =>
    fails("validation_error", (_, response) => response.writeHead(200, { "content-length": 2 ** 32 + 1 }).write("x")));
  it("when the bytes pass the cap unannounced", () =>
    fails("validation_error", (_, response) => response.write("x".repeat(101)), { maxBytes: 100 }));
  it("when the connection breaks", () =>
    fails("network_error", (_, response) => {
      response.writeHead(200, { "content-length": 9 }).write("half", () => response.destroy());
    }));
  it("when the host never answers", () => fails("timeout", () => {}, {}, 50));
  it("when the host stops half way", () => fails("timeout", stall, {}, 50));
  it("when the file is gone", () => fails("not_found", (_, response) => response.writeHead(404).end("no")));
  it("when only a part comes, unasked", () => fails("provider_error", (_, response) => response.writeHead(206).end()));
  it("when redirects never end", () =>
    fails("invalid_response", (_, response) => response.writeHead(302, { location: "/a" }).end()));
  it("when it is cancelled", () => {
    const controller = new AbortController();
    const onProgress = () => controller.abort(Object.assign(new Error("stop"), { code: "stopped" }));
    return fails("stopped", stall, { signal: controller.signal, onProgress });
  });
});

describe("upload", () => {
  const large = Buffer.alloc(3_000_001, "абвгд!");

  it("sends bare bytes with their length, and reports progress", () =>
    withHost(async (request, response) => {
      response.end(`${request.headers["content-length"]} ${large.equals(await buffer(request))}`);
    }, async (origin) => {
      const seen: number[] = [];
      const answer = await upload(origin, memoryFile("a", large), { ...at(origin), onProgress: (n) => seen.push(n) });
      assert.equal(answer, "3000001 true");
      assert.ok(seen.length > 2 && seen.at(-1) === large.length);
    }));

  for (const name of ["Отчёт 1.pdf", 'a"b\r\nX: y.pdf']) {
    it(`gives a multipart parser exactly the name ${JSON.stringify(name)}`, () =>
      withHost(async (request, response) => {
        const headers = { "content-type": request.headers["content-type"]! };
        const form = await new Response(await text(request), { headers }).formData();
        const part = form.get("data") as File;
        // Parsers differ in whether they undo the escapes of a browser.
        response.end(JSON.stringify([decodeURIComponent(part.name), part.type, await part.text()]));
      }, async (origin) => {
        const form = { field: "data", mediaType: "application/pdf" };
        const answer = await upload(origin, memoryFile(name, "one", "two"), { ...at(origin), form });
        assert.deepEqual(JSON.parse(answer), [name, "application/pdf", "onetwo"]);
      }));
  }

  it("never completes a file whose source fails or has another size", () =>
    withHost((request) => request.resume().on("end", () => assert.fail("the upload was completed")), async (origin) => {
      const stream = async function* () {
        yield* chunks("ab", "cd");
        throw new Error("the hash differs");
      };
      await assert.rejects(upload(origin, { name: "a", size: 4, stream }, at(origin)), /the hash differs/);
      for (const size of [2, 5]) {
        await assert.rejects(upload(origin, { ...memoryFile("a", "ab", "cd"), size }, at(origin)), /not of the size/);
      }
    }));

  const endless = {
    name: "a",
    size: large.length * 1000,
    stream: () => chunks(...Array<Buffer>(1000).fill(large)),
  };

  it("stops when the host refuses early", () =>
    withHost((request, response) => {
      request.resume();
      response.writeHead(413).write("too large");
    }, (origin) => assert.rejects(upload(origin, endless, at(origin)), /HTTP 413/)));

  it("P21 gives up on a host that stops reading", () =>
    withHost(() => {}, (origin) => assert.rejects(upload(origin, endless, at(origin, 50)), { code: "timeout" })));
});
