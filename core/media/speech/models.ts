/** The speech models. Sizes and checksums are those that WireCatLabs/max-cli publishes for these revisions. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Folders } from "../../profile/folders.ts";
import type { Settings } from "../../profile/settings.ts";

export type ModelId = Settings["transcribeModel"];

export interface ModelFile {
  name: string;
  size: number;
  sha256: string;
}

export type SpeechModel =
  & {
    languages: string;
    /** Mel bands in a frame. */
    features: number;
    /** The address to which a file's name is added. */
    source: string;
  }
  & (
    | { kind: "nemo_transducer"; files: Record<"encoder" | "decoder" | "joiner" | "tokens", ModelFile> }
    | { kind: "nemo_ctc"; files: Record<"model" | "tokens", ModelFile> }
  );

const file = (name: string, size: number, sha256: string): ModelFile => ({ name, size, sha256 });

const published = (repository: string, revision: string) =>
  `https://huggingface.co/csukuangfj/sherpa-onnx-nemo-${repository}/resolve/${revision}/`;

export const SPEECH_MODELS: Record<ModelId, SpeechModel> = {
  "gigaam-v3": {
    languages: "Russian",
    kind: "nemo_transducer",
    features: 64,
    source: published("transducer-punct-giga-am-v3-russian-2025-12-16", "a6039be7cee829a9044a69ac0ebaf1c191217c97"),
    files: {
      encoder: file("encoder.int8.onnx", 224570820, "369f35a71bf288d3b8e0391fabd8dba5f2314088d440bca474056b7b4b6e66bf"),
      decoder: file("decoder.onnx", 4600132, "38fc7475443ea2a26f63211ca350f73ac50fff824ab7a3876ee2bd610c53bbc4"),
      joiner: file("joiner.onnx", 2712896, "602ff7017a93311aad34df1437c8d7f49911353c13d6eae7a6ee7b041339465c"),
      tokens: file("tokens.txt", 13354, "39abae20e692998290c574e606f11a9edef2902a1995463fcff63d1490cf22b7"),
    },
  },
  "gigaam-v3-ctc": {
    languages: "Russian",
    kind: "nemo_ctc",
    features: 64,
    source: published("ctc-punct-giga-am-v3-russian-2025-12-16", "4fb5407ff028a69fec516cdf4c10fac9ddea7c16"),
    files: {
      model: file("model.int8.onnx", 224893661, "d5fea8df94263c285e54b21e5774b707c707192d3bdbeffd7b1eb07fb6743b35"),
      tokens: file("tokens.txt", 2007, "142de7570b3de5b3035ce111a89c228e80e6085273731d944093ddf24fa539cd"),
    },
  },
  "parakeet-v3": {
    languages: "25 languages",
    kind: "nemo_transducer",
    features: 80,
    source: published("parakeet-tdt-0.6b-v3-int8", "2bda32ec70b097a55adaa07d9a7173915b43cc78"),
    files: {
      encoder: file("encoder.int8.onnx", 652184281, "acfc2b4456377e15d04f0243af540b7fe7c992f8d898d751cf134c3a55fd2247"),
      decoder: file("decoder.int8.onnx", 11845275, "179e50c43d1a9de79c8a24149a2f9bac6eb5981823f2a2ed88d655b24248db4e"),
      joiner: file("joiner.int8.onnx", 6355277, "3164c13fc2821009440d20fcb5fdc78bff28b4db2f8d0f0b329101719c0948b3"),
      tokens: file("tokens.txt", 93939, "d58544679ea4bc6ac563d1f545eb7d474bd6cfa467f0a6e2c1dc1c7d37e3c35d"),
    },
  },
};

/** Models are public data, so all profiles share them. */
export function modelFolder({ cache }: Folders, id: ModelId): string {
  return join(cache, "models", id);
}

export function modelSize({ files }: SpeechModel): number {
  return Object.values(files).reduce((sum, { size }) => sum + size, 0);
}

/** A download gives a file its name only once its checksum is right. */
export function isDownloaded({ files }: SpeechModel, folder: string): boolean {
  return Object.values(files).every(({ name }) => existsSync(join(folder, name)));
}
