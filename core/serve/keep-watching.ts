/** A watch outlives the holder of its connection: an upgraded server, or this process when a server takes over. */
import type { CallOptions, CallParameters } from "../actions/client.ts";
import { toMaxError } from "../errors.ts";
import { loadAhead } from "./reach.ts";

export async function keepWatching(
  watch: (parameters: CallParameters, options: CallOptions) => Promise<unknown>,
  given: CallParameters,
  options: CallOptions,
): Promise<unknown> {
  await loadAhead();
  const parameters = { ...given };
  function onItem(item: unknown): void | Promise<void> {
    if (parameters.limit) parameters.limit = Number(parameters.limit) - 1;
    return options.onItem?.(item);
  }
  for (;;) {
    try {
      return await watch({ ...parameters }, { ...options, onItem });
    } catch (error) {
      const { missedFrom } = toMaxError(error).details;
      if (missedFrom === undefined) throw error;
      parameters.sinceTime = missedFrom;
    }
  }
}
