import type { TestContext } from "node:test";
import { BotClient, type ClientOptions, type Clock } from "../../bot/api/client.ts";
import type { Permit } from "../../core/policy/permit.ts";
import { type BotStandInOptions, startBotStandIn } from "../../demo/bot/mod.ts";

/** A clock whose sleeps pass at once and are noted. */
export function instantClock(): Clock & { sleeps: number[] } {
  let skipped = 0;
  const sleeps: number[] = [];
  return {
    sleeps,
    now: () => Date.now() + skipped,
    sleep(ms) {
      sleeps.push(ms);
      skipped += ms;
      return Promise.resolve();
    },
  };
}

type RigOptions = Partial<Omit<ClientOptions, "endpoint">> & { root?: string };

/** A client on a stand-in of its own, and a permit that notes what the client reports. */
export async function clientRig(t: TestContext, server: BotStandInOptions = {}, { root, ...options }: RigOptions = {}) {
  const max = await startBotStandIn(server);
  const clock = instantClock();
  const client = new BotClient({
    token: max.token,
    userAgent: "max-cli/0.0.0",
    timeoutMs: 20_000,
    clock,
    ...options,
    endpoint: { origin: max.url, root },
  });
  const reports: string[] = [];
  const permit = { departing: () => reports.push("departing"), refused: () => reports.push("refused") };
  t.after(() => (client.close(), max.close()));
  return { max, client, clock, reports, permit: permit as unknown as Permit };
}
