import type { Action } from "../core/actions/action.ts";
import { type CallOptions, type CallParameters, type DryRun, withParameters } from "../core/actions/client.ts";
import { toMaxError } from "../core/errors.ts";
import { checkInput, TRY_AGAIN } from "../core/input/check.ts";
import type { Shape } from "../core/input/fields.ts";
import type { Area } from "./command.ts";
import { type Entry, fieldLabel, isOwnerOnly } from "./entries.ts";
import type { Invocation } from "./invocation.ts";
import { requireOwner } from "./owner.ts";
import type { Renderer } from "./terminal/output.ts";

async function withSourcedValues(cli: Invocation, shape: Shape, given: CallParameters): Promise<CallParameters> {
  const own = Object.fromEntries(Object.entries(given).filter(([name]) => Object.hasOwn(shape, name)));
  const argumentMissing = Object.entries(shape).some(([name, field]) =>
    field.required && !field.source && !(name in own)
  );
  for (const [name, field] of Object.entries(shape)) {
    const wanted = field.source === "private"
      ? field.required || given[`${name}Stdin`]
      : field.source && (!(name in own) || `${name}File` in given);
    if (argumentMissing || !wanted) continue;
    own[name] = await (await import("./input.ts")).readSourced(cli, name, field, given);
  }
  return own;
}

async function fileSinkOf(cli: Invocation, area: Area, given: CallParameters): Promise<CallOptions["save"]> {
  const output = given.output as string | undefined;
  if (cli.caller.role === "agent" && output !== "-") {
    await (await import("../core/policy/file-rule.ts")).checkDestination(output ?? ".", cli.profile.ownFolders);
  }
  return await area.save?.(cli, output, given) ?? (await import("../core/media/save.ts")).downloadSink(output);
}

async function runAction(
  cli: Invocation,
  action: Action,
  area: Area,
  given: CallParameters,
  parameters: CallParameters,
) {
  if (cli.profile.isDemo && cli.profile.kind === "account") await (await import("./demo/prepare.ts")).fillArchive(cli);
  const extension = area.extensions?.[action.name];
  const extended = extension && given[extension.flag] ? extension : undefined;
  await extended?.before(cli);
  // Loaded first: by the time a watch has something to show, an upgrade may have taken the file away.
  const renderer = cli.out.format === "text" ? (await area.renderers!())[action.name] as Renderer<unknown> : () => {};
  const show = (value: unknown) => cli.out.show(value, renderer);
  const result = await cli.call(action.name, parameters, {
    dryRun: given.dryRun === true,
    save: action.savesFiles ? await fileSinkOf(cli, area, given) : undefined,
    onItem: show,
  });
  if ((result as DryRun | null)?.dryRun) {
    return cli.out.show(result as DryRun, (await import("./render/plan.ts")).dryRun);
  }
  if (result !== null && result !== undefined) show(result);
  await extended?.after(cli, result);
}

/** A mistake comes with an example that has the field in it, or else with the way to the help. */
function checkTyped({ declared: { input, examples }, words }: Entry, parameters: CallParameters) {
  try {
    return checkInput(input, parameters, (name) => fieldLabel(name, input[name]));
  } catch (thrown) {
    const error = toMaxError(thrown);
    const [label] = error.message.split(" ") as [string];
    const example = examples.find((one) =>
      label.startsWith("<") ? one !== words.join(" ") : one.split(" ").includes(label)
    );
    const more = example ? `For example: \`max ${example}\`` : `See \`max ${words.join(" ")} --help\`.`;
    const { hint } = error.details;
    throw error.with({ hint: hint === TRY_AGAIN ? more : `${hint} ${more}` });
  }
}

export async function runEntry(cli: Invocation, entry: Entry, typed: CallParameters): Promise<void> {
  const given = { ...entry.area.implied?.(typed), ...typed };
  if (isOwnerOnly(entry)) requireOwner(cli, entry.words.join(" "));
  if (given.allowAnyFile) requireOwner(cli, "--allow-any-file");
  const shape = entry.declared.input;
  const rule = () => ({ ownFolders: cli.profile.ownFolders, allowAnyFile: given.allowAnyFile === true });
  await withParameters(shape, await withSourcedValues(cli, shape, given), rule, async (parameters) => {
    // The runner checks again. Here a mistake is named as it was typed, and starts no server.
    const input = checkTyped(entry, parameters);
    if (entry.action) await runAction(cli, entry.action, entry.area, given, parameters);
    else await (await entry.declared.load())(cli, input as never);
  });
}
