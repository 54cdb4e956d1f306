import type { Write } from "../../../core/actions/action.ts";

import type { JsonObject } from "../../api/json.ts";
import { operation, type ReadId, type WriteId } from "../../api/operations.ts";
import type { Call } from "../../api/request.ts";
import { perform } from "../../writes/perform.ts";
import { ask, type BotContext } from "../context.ts";
import { masked } from "../masked.ts";

/** MAX's own answer, with ids as strings. An agent's has its one-time codes masked, as everywhere. */
export async function callOperation(context: BotContext, call: Call, write: Write): Promise<JsonObject> {
  const answer = operation(call.id).write
    ? await perform(context, write, call as Call<WriteId>)
    : await ask(context, call.id as ReadId, call.parameters);
  return masked(context.view, answer);
}
