/** The parent's side of transcription: one engine at a time, in a child process that ends with its work. */
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { MaxError } from "../../errors.ts";
import type { Profile } from "../../profile/profile.ts";
import { withoutTokens } from "../../profile/environment.ts";
import { selfCommand } from "../../runtime.ts";
import { onAbort, unlessAborted } from "../../waiting.ts";
import type { EngineReply } from "./engine.ts";
import { isDownloaded, modelFolder, type ModelId, SPEECH_MODELS } from "./models.ts";

/** Far more than loading the largest model and hearing one piece take. */
const LONGEST_SILENCE_MS = 5 * 60_000;

export type Transcribe = (recording: Uint8Array, onHeard?: (milliseconds: number) => void) => Promise<string>;

export interface TranscriberOptions {
  profile: Profile;
  model: ModelId;
  signal: AbortSignal;
}

function startEngine({ profile, model, signal }: TranscriberOptions) {
  const { command, args } = selfCommand(["models", "audio", "engine", model, modelFolder(profile.folders, model)]);
  const child = spawn(command, args, {
    env: withoutTokens(profile.env),
    stdio: ["pipe", "pipe", "ignore"],
    windowsHide: true,
  });
  // Any failure shows as the end of its replies.
  child.stdin.on("error", () => {});
  const ended = new Promise((resolve) => child.on("close", resolve).on("error", resolve));
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const kill = () => child.kill("SIGKILL");
  const stopListening = onAbort(signal, kill);

  async function nextReply(): Promise<EngineReply> {
    const timer = setTimeout(kill, LONGEST_SILENCE_MS);
    const line = await Promise.race([replies.next(), ended.then(() => undefined)]).finally(() => clearTimeout(timer));
    signal.throwIfAborted();
    if (line?.value) return JSON.parse(line.value);
    throw new MaxError("configuration_error", `The speech engine stopped: ${model} is damaged, or memory ran out.`, {
      hint: `\`max models audio download ${model}\` checks the model and repairs it. The engine needs about 1.3 GB.`,
    });
  }

  const transcribe: Transcribe = async (recording, onHeard) => {
    child.stdin.write(`${Buffer.from(recording).toString("base64")}\n`);
    for (;;) {
      const reply = await nextReply();
      if ("text" in reply) return reply.text;
      if ("error" in reply) throw MaxError.fromJSON(reply.error);
      onHeard?.(reply.heardMs);
    }
  };

  async function stop(): Promise<void> {
    stopListening();
    kill();
    await ended;
  }
  return { transcribe, stop };
}

let queue: Promise<unknown> = Promise.resolve();

/** Resolves when all earlier work has ended. One who gives up waiting keeps the order of the rest. */
function takeTurn(done: Promise<void>, signal: AbortSignal): Promise<unknown> {
  const earlier = queue;
  queue = earlier.then(() => done);
  return unlessAborted(earlier, signal);
}

/** Gives `use` the engine. The model is loaded for the first recording, and serves all that follow. */
export async function withTranscriber<Result>(
  options: TranscriberOptions,
  use: (transcribe: Transcribe) => Promise<Result>,
): Promise<Result> {
  const { profile, model, signal } = options;
  signal.throwIfAborted();
  const folder = modelFolder(profile.folders, model);
  if (!isDownloaded(SPEECH_MODELS[model], folder)) {
    throw new MaxError("configuration_error", `The speech model ${model} is not in ${folder}.`, {
      hint: `The owner downloads it once, with \`max models audio download ${model}\`.`,
    });
  }
  let release!: () => void;
  let engine: ReturnType<typeof startEngine> | undefined;
  try {
    await takeTurn(new Promise((resolve) => release = resolve), signal);
    return await use((recording, onHeard) => {
      signal.throwIfAborted();
      return (engine ??= startEngine(options)).transcribe(recording, onHeard);
    });
  } finally {
    await engine?.stop();
    release();
  }
}
