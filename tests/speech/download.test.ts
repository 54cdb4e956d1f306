import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { describe, it } from "node:test";
import type { Progress } from "../../core/files.ts";
import { downloadModel, type ModelTransfer } from "../../core/media/speech/download-model.ts";
import { isDownloaded, type SpeechModel } from "../../core/media/speech/models.ts";
import { newFolder, withHost } from "../media/support.ts";

const CONTENT: Record<string, Buffer> = { "model.onnx": randomBytes(300_000), "tokens.txt": Buffer.from("a 0\n") };

const whole: RequestListener = ({ url }, response) => response.end(CONTENT[url!.slice(1)]);

const ranged: RequestListener = ({ url, headers }, response) => {
  const from = Number(/\d+/.exec(headers.range ?? "")?.[0] ?? 0);
  response.writeHead(from > 0 ? 206 : 200).end(CONTENT[url!.slice(1)]!.subarray(from));
};

interface Rig {
  model: SpeechModel;
  folder: string;
  requests: string[];
  answer: RequestListener;
  fetch(options?: Partial<ModelTransfer>): Promise<void>;
}

function withRig(use: (rig: Rig) => Promise<void>): Promise<void> {
  let rig: Rig;
  const file = (name: string) => {
    const content = CONTENT[name]!;
    return { name, size: content.length, sha256: createHash("sha256").update(content).digest("hex") };
  };
  return withHost((request, response) => {
    rig.requests.push([request.url, request.headers.range].join(" ").trim());
    rig.answer(request, response);
  }, (origin) => {
    const files = { model: file("model.onnx"), tokens: file("tokens.txt") };
    const network = { endpoint: origin, timeoutMs: 30_000 };
    return use(
      rig = {
        model: { kind: "nemo_ctc", languages: "none", features: 64, source: `${origin}/`, files },
        folder: join(newFolder(), "model"),
        requests: [],
        answer: ranged,
        fetch: (options) => downloadModel(rig.model, rig.folder, { network, ...options }),
      },
    );
  });
}

function assertComplete({ folder, model }: Rig): void {
  assert.ok(isDownloaded(model, folder));
  assert.deepEqual(readdirSync(folder).sort(), Object.keys(CONTENT));
  for (const [name, content] of Object.entries(CONTENT)) assert.ok(readFileSync(join(folder, name)).equals(content));
}

/** The host hangs up once the first 100,000 bytes are on disk. */
async function interrupt(rig: Rig): Promise<void> {
  let hangUp: () => void;
  rig.answer = (_, response) => {
    response.writeHead(200, { "content-length": 300_000 }).write(CONTENT["model.onnx"]!.subarray(0, 100_000));
    hangUp = () => response.destroy();
  };
  const cutShort = rig.fetch({ progress: ({ done }) => done === 100_000 && hangUp() });
  await assert.rejects(cutShort, { code: "network_error" });
  assert.equal(isDownloaded(rig.model, rig.folder), false);
}

describe("a model's download", () => {
  it("saves private files, reports progress, and asks for nothing the second time", () =>
    withRig(async (rig) => {
      let last: Progress | undefined;
      await rig.fetch({ progress: (progress) => last = progress });
      await rig.fetch();
      assertComplete(rig);
      assert.deepEqual(rig.requests, ["/model.onnx", "/tokens.txt"]);
      assert.deepEqual([last?.done, last?.total], [300_004, 300_004]);
      assert.equal(statSync(join(rig.folder, "model.onnx")).mode & 0o777, 0o600);
    }));

  for (const [kind, answer] of Object.entries({ takes: ranged, ignores: whole })) {
    it(`goes on after a break, with a host that ${kind} ranges`, () =>
      withRig(async (rig) => {
        await interrupt(rig);
        rig.answer = answer;
        await rig.fetch();
        assertComplete(rig);
        assert.equal(rig.requests[1], "/model.onnx bytes=100000-");
      }));
  }

  for (const size of [10, 300_000, 300_001]) {
    it(`keeps nothing of ${size} wrong bytes`, () =>
      withRig(async (rig) => {
        rig.answer = (_, response) => response.end(Buffer.alloc(size));
        await assert.rejects(rig.fetch(), { code: "invalid_response" });
        assert.deepEqual(readdirSync(rig.folder), []);
      }));
  }

  it("replaces a file that was damaged later, and that one alone", () =>
    withRig(async (rig) => {
      await rig.fetch();
      writeFileSync(join(rig.folder, "tokens.txt"), "b 0\n");
      await rig.fetch();
      assertComplete(rig);
      assert.deepEqual(rig.requests.slice(2), ["/tokens.txt"]);
    }));

  it("can run twice at once", () =>
    withRig(async (rig) => {
      await Promise.all([rig.fetch(), rig.fetch()]);
      assertComplete(rig);
    }));

  it("names a folder that cannot be written", () =>
    withRig(async (rig) => {
      writeFileSync(rig.folder, "");
      await assert.rejects(rig.fetch(), { code: "configuration_error", message: /cannot be saved/ });
    }));
});
