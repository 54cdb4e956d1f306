import { badInput } from "../../core/errors.ts";
import type { InputOf } from "../../core/input/fields.ts";
import { isDownloaded, modelFolder, type ModelId, modelSize, SPEECH_MODELS } from "../../core/media/speech/models.ts";
import type { DOWNLOAD_INPUT, ENGINE_INPUT } from "../areas/speech.ts";
import type { Invocation } from "../invocation.ts";
import { sizeText } from "../terminal/format.ts";
import { line } from "../terminal/line.ts";
import { listTable } from "../terminal/table.ts";

function describe({ profile }: Invocation, id: ModelId) {
  const [model, folder] = [SPEECH_MODELS[id], modelFolder(profile.folders, id)];
  return {
    id,
    languages: model.languages,
    size: modelSize(model),
    downloaded: isDownloaded(model, folder),
    selected: id === profile.settings().transcribeModel,
    folder,
    files: Object.values(model.files).map((file) => ({ ...file, url: model.source + file.name })),
  };
}

export function listModels(cli: Invocation): void {
  const items = Object.keys(SPEECH_MODELS).map((id) => describe(cli, id as ModelId));
  cli.out.show(
    { items, hasMore: false },
    listTable("", [
      { title: "MODEL", cell: ({ id, selected }) => selected ? `${id} (selected)` : id },
      { title: "HEARS", cell: ({ languages }) => languages },
      { title: "SIZE", cell: ({ size }) => sizeText(size), alignRight: true },
      { title: "DOWNLOADED", cell: ({ downloaded }) => downloaded ? "yes" : "no" },
    ]),
  );
  if (!items.some(({ downloaded }) => downloaded)) cli.out.note("Get one with `max models audio download`.");
}

export async function fetchModel(cli: Invocation, input: InputOf<typeof DOWNLOAD_INPUT>): Promise<void> {
  const { profile, out, signal } = cli;
  if (cli.options.offline) throw badInput("A download needs the network.", "Leave out --offline.");
  const { transcribeModel, timeoutMs } = profile.settings();
  const id = input.model ?? transcribeModel;
  const { downloadModel } = await import("../../core/media/speech/download-model.ts");
  await downloadModel(SPEECH_MODELS[id], modelFolder(profile.folders, id), {
    network: { timeoutMs },
    signal,
    progress: (progress) => out.progress(progress),
  });
  out.show(describe(cli, id), ({ folder }) => out.print(line`${id} is checked and ready in ${folder}`));
  if (id !== transcribeModel) out.note(`Select it with \`${profile.command} config set transcribeModel ${id}\`.`);
}

export async function serveEngine(cli: Invocation, { model, folder }: InputOf<typeof ENGINE_INPUT>): Promise<void> {
  const { runEngine } = await import("../../core/media/speech/engine.ts");
  for await (const reply of runEngine(SPEECH_MODELS[model], folder)) {
    cli.out.printVerbatim(`${JSON.stringify(reply)}\n`);
    // Aborted when the parent has died.
    cli.signal.throwIfAborted();
  }
}
