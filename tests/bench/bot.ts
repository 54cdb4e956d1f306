/** `max bot messages send` as a whole guarded process, beside an empty script and one on the official client. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { CHATS } from "../../demo/bot/mod.ts";
import { openBotRig } from "../bot/rig.ts";
import { finished, MAX_COMMAND } from "../support/sandbox.ts";

/** Medians, in milliseconds. */
export interface BotFigures {
  bare: number;
  max: number;
  official: number;
}

function officialScript(baseUrl: string): string {
  const client = createRequire(import.meta.url).resolve("@maxhub/max-bot-api");
  return `const { Bot } = require(${JSON.stringify(client)});
new Bot(process.env.MAX_BOT_TOKEN, { clientOptions: { baseUrl: "${baseUrl}" } })
  .api.sendMessageToChat(${CHATS.staff}, "Хлеб готов").then(({ body }) => console.log(body.mid));`;
}

export async function benchBotSend({ runs = 21, latencyMs = 0 } = {}): Promise<BotFigures> {
  const rig = await openBotRig({ latencyMs });
  const { box, max } = rig;
  try {
    box.configure({ allow: ["send"], bot: { sendsPerHour: 10_000 } });
    rig.recipients.add([CHATS.staff]);
    const commands = {
      bare: [process.execPath, box.write("empty.cjs", "")],
      max: [...MAX_COMMAND, "bot", "messages", "send", CHATS.staff, "Хлеб готов"],
      official: [process.execPath, box.write("official.cjs", officialScript(max.url))],
    };
    const times: Record<string, number[]> = { bare: [], max: [], official: [] };
    // In turns, so that a busy moment costs all three alike. The first turn warms up.
    for (let run = 0; run <= runs; run++) {
      for (const [name, [program, ...words]] of Object.entries(commands)) {
        const started = performance.now();
        const { status, stderr } = await finished(spawn(program!, words, { env: box.env }));
        assert.equal(status, 0, stderr);
        if (run > 0) times[name]!.push(performance.now() - started);
      }
    }
    assert.equal(max.writes.length, 2 * (runs + 1));
    const median = (name: string) => times[name]!.sort((a, b) => a - b)[runs >> 1]!;
    return { bare: median("bare"), max: median("max"), official: median("official") };
  } finally {
    await rig.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  benchBotSend({ latencyMs: Number(process.argv[2] ?? 0) }).then((figures) => {
    for (const [name, ms] of Object.entries(figures)) {
      console.log(`${name.padEnd(9)}${ms.toFixed(0).padStart(5)} ms  ${(ms / figures.bare).toFixed(2)} × bare`);
    }
  });
}
