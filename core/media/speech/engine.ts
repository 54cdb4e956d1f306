/** The child's side of transcription. The engine blocks its thread and takes a gigabyte, so nothing else imports this. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { createInterface } from "node:readline";
import sherpa from "sherpa-onnx";
import { type ErrorJson, MaxError } from "../../errors.ts";
import { decodeOpus, opusChannels } from "../opus.ts";
import type { SpeechModel } from "./models.ts";
import { cutAtPauses, SAMPLE_RATE } from "./pauses.ts";

/** A recording gets a `heardMs` after each piece, and then a text or an error. */
export type EngineReply = { heardMs: number } | { text: string } | { error: ErrorJson };

interface Stream {
  acceptWaveform(sampleRate: number, samples: Float32Array): void;
  free(): void;
}

interface Recognizer {
  /** Zero when the model was refused. */
  handle: number;
  createStream(): Stream;
  decode(stream: Stream): void;
  getResult(stream: Stream): { text: string };
}

/** The models' first layers fail on less than a few frames, and no word is that short. */
const SHORTEST_SPEECH = 0.1 * SAMPLE_RATE;

function openRecognizer({ kind, files, features }: SpeechModel, folder: string): Recognizer {
  const { tokens, ...parts } = Object.fromEntries(
    Object.entries(files).map(([part, { name }]) => [part, join(folder, name)]),
  );
  const recognizer: Recognizer = sherpa.createOfflineRecognizer({
    featConfig: { sampleRate: SAMPLE_RATE, featureDim: features },
    modelConfig: { [kind === "nemo_ctc" ? "nemoCtc" : "transducer"]: parts, tokens, modelType: kind, debug: 0 },
  });
  if (recognizer.handle === 0) throw new Error("The engine refused the model.");
  return recognizer;
}

function recognize(recognizer: Recognizer, samples: Float32Array): string {
  if (samples.length < SHORTEST_SPEECH) return "";
  const stream = recognizer.createStream();
  stream.acceptWaveform(SAMPLE_RATE, samples);
  recognizer.decode(stream);
  const { text } = recognizer.getResult(stream);
  stream.free();
  return text.trim();
}

function unreadable(problem: string): ErrorJson {
  const hint = "Save it with `max messages download`, or listen to it in MAX.";
  return { code: "invalid_response", message: `The voice message ${problem}.`, hint };
}

async function* transcribe(recognizer: Recognizer, recording: Uint8Array): AsyncGenerator<EngineReply> {
  if (!opusChannels(recording)) return yield { error: unreadable("is not Ogg Opus") };
  const texts: string[] = [];
  let heardMs = 0;
  try {
    for await (const piece of cutAtPauses(decodeOpus(recording, SAMPLE_RATE))) {
      texts.push(recognize(recognizer, piece));
      yield { heardMs: heardMs += 1000 * piece.length / SAMPLE_RATE };
    }
  } catch (error) {
    if (!(error instanceof MaxError)) throw error;
    return yield { error: unreadable("is damaged") };
  }
  yield texts.length === 0 ? { error: unreadable("holds no sound") } : { text: texts.filter(Boolean).join(" ") };
}

/** Answers each line of stdin, which is a recording in base64. */
export async function* runEngine(model: SpeechModel, folder: string): AsyncGenerator<EngineReply> {
  const recognizer = openRecognizer(model, folder);
  for await (const line of createInterface({ input: process.stdin })) {
    yield* transcribe(recognizer, Buffer.from(line, "base64"));
  }
}
