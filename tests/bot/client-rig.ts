import type { TestContext } from "node:test";
import { BotClient, type Clock } from "../../bot/api/client.ts";
import type { JsonObject } from "../../bot/api/json.ts";
import type { ReadId, WriteId } from "../../bot/api/operations.ts";
import type { Call } from "../../bot/api/request.ts";
import type { Permit } from "../../core/policy/permit.ts";
import { type BotStandInOptions, startBotStandIn } from "../../demo/bot/mod.ts";

/** A clock whose sleeps pass at once and are noted. */
export function instantClock(): Clock & { sleeps: number[] } {
  let skipped = 0;
  const sleeps: number[] = [];
  return {
    sleeps,
    now: () => Date.now() + skipped,
    sleep(ms, signal) {
      signal?.throwIfAborted();
      sleeps.push(ms);
      skipped += ms;
      return Promise.resolve();
    },
  };
}

interface RigOptions {
  root?: string;
  timeoutMs?: number;
  realTime?: boolean;
}

/** A client on a stand-in of its own, with a permit that notes what the client reports. */
export async function clientRig(t: TestContext, server: BotStandInOptions = {}, options: RigOptions = {}) {
  const { root, timeoutMs = 20_000, realTime } = options;
  const max = await startBotStandIn(server);
  const clock = instantClock();
  const endpoint = { origin: max.url, root };
  const client = new BotClient({ endpoint, token: max.token, clock: realTime ? undefined : clock });
  const reports: string[] = [];
  const permit = { departing: () => reports.push("departing"), refused: () => reports.push("refused") };
  const settings = { timeoutMs };
  t.after(() => (client.close(), max.close()));
  return {
    max,
    clock,
    reports,
    read: (id: ReadId, parameters: JsonObject = {}) => client.read(id, parameters, { settings }),
    write: (call: Call<WriteId>, signal?: AbortSignal) =>
      client.write(permit as unknown as Permit, call, { settings, signal }),
  };
}
