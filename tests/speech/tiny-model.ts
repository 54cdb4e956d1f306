/** Models of the real kinds that hear each note of `SAMPLE_VOICE` as a word, by the mel band in which it is loudest. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { modelFolder, type ModelId, SPEECH_MODELS, type SpeechModel } from "../../core/media/speech/models.ts";
import type { Profile } from "../../core/profile/profile.ts";
import { input, model, node, output, swapLastAxes, weights } from "./onnx.ts";

export const TINY_TRANSCRIPT = "Встречаемся завтра у вокзала";

const NOTES_HZ = [262, 330, 392, 523];

/** The engine makes GigaAM's 64 features on one mel scale and Parakeet's 80 on another, which is linear down here. */
const HEARING = {
  gigaam: { band: (hertz: number) => 65 * Math.log(1 + hertz / 700) / Math.log(1 + 8000 / 700), silence: 5 },
  parakeet: { band: (hertz: number) => hertz / 37.24, silence: 0.005 },
};

function partsOf({ features }: SpeechModel, words: string[]): Record<string, string | Uint8Array> {
  const symbols = [...words.map((word) => `▁${word}`), "<blk>"];
  const { band, silence } = features === 64 ? HEARING.gigaam : HEARING.parakeet;
  const bandOf = NOTES_HZ.map((hertz) => Math.round(band(hertz)) - 1);
  const hears = Array.from({ length: features }, (_, at) => symbols.map((_, word) => Number(bandOf[word] === at)));
  const scores = [
    input("audio"),
    input("length", "int64"),
    weights("hears", [features, symbols.length], hears.flat()),
    weights("floor", [symbols.length], [...words.map(() => 0), silence]),
    swapLastAxes("frames", "audio"),
    node("power", "Exp", ["frames"]),
    node("heard", "MatMul", ["power", "hears"]),
    node("scores", "Add", ["heard", "floor"]),
  ];
  const metadata = {
    subsampling_factor: 1,
    normalize_type: "",
    is_giga_am: Number(features === 64),
    feat_dim: features,
    pred_rnn_layers: 1,
    pred_hidden: 1,
  };
  const passOn = (name: string, type?: "int32" | "int64") => [
    node(`${name}_out`, "Identity", [name]),
    output(`${name}_out`, type),
  ];
  // A transducer emits words for one frame until the blank wins, so a word is followed only by the next or the blank.
  const follows = (last: number, next: number) =>
    [last, next].includes(words.length) || next === (last + 1) % words.length;
  const afterWord = symbols.flatMap((_, last) => symbols.map((_, next) => follows(last, next) ? 0 : -1e9));
  return {
    tokens: symbols.map((symbol, id) => `${symbol} ${id}\n`).join(""),
    model: model([...scores, output("scores")], {
      ...metadata,
      vocab_size: symbols.length,
      model_type: "EncDecCTCModel",
    }),
    encoder: model([...scores, swapLastAxes("encoded", "scores"), output("encoded"), ...passOn("length", "int64")], {
      ...metadata,
      vocab_size: words.length,
    }),
    decoder: model([
      input("last", "int32"),
      input("count", "int32"),
      input("hidden"),
      input("cell"),
      weights("after", [symbols.length, symbols.length], afterWord),
      node("expected", "Gather", ["after", "last"]),
      output("expected"),
      ...passOn("count", "int32"),
      ...passOn("hidden"),
      ...passOn("cell"),
    ]),
    joiner: model([
      input("encoded"),
      input("expected"),
      swapLastAxes("frame", "encoded"),
      node("logits", "Add", ["frame", "expected"]),
      output("logits", "float", [1, 1, symbols.length]),
    ]),
  };
}

/** Puts a tiny model in the place of each real one. `transcript` has four words. */
export function installTinyModels({ folders }: Profile, transcript = TINY_TRANSCRIPT): void {
  for (const [id, real] of Object.entries(SPEECH_MODELS)) {
    const folder = modelFolder(folders, id as ModelId);
    const parts = partsOf(real, transcript.split(" "));
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const [part, { name }] of Object.entries(real.files)) {
      writeFileSync(join(folder, name), parts[part]!, { mode: 0o600 });
    }
  }
}
