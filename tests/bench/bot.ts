/** `max bot messages send` as a whole guarded process, beside a Node script on the official client. */
import { createRequire } from "node:module";
import { CHATS } from "../../demo/bot/mod.ts";
import { type BotRig, openBotRig } from "../bot/rig.ts";
import { atMost, besideBare, command, type Options, overBare, round, succeed } from "./measure.ts";

function officialScript(baseUrl: string): string {
  const client = createRequire(import.meta.url).resolve("@maxhub/max-bot-api");
  return `const { Bot } = require(${JSON.stringify(client)});
new Bot(process.env.MAX_BOT_TOKEN, { clientOptions: { baseUrl: "${baseUrl}" } })
  .api.sendMessageToChat(${CHATS.staff}, "Хлеб готов").then(({ body }) => console.log(body.mid));`;
}

/** With any pace set, a bot on loopback shares its pace between processes, as it always does against MAX. */
export const BOT_SETTINGS = { requestsPerMinute: 1000, bot: { sendsPerHour: 1000 } };

/** Repeated runs would otherwise time the wait that keeps a bot to two writes a second in one chat. */
export function forgetPace({ data }: BotRig): void {
  data.archive().meta.set("bot pace", []);
}

export async function* bot({ latencyMs }: Options) {
  const rig = await openBotRig({ latencyMs });
  const { box, max } = rig;
  try {
    box.configure({ ...BOT_SETTINGS, allow: ["send"] });
    rig.recipients.add([CHATS.staff]);
    const send = command(box, ["bot", "messages", "send", CHATS.staff, "Хлеб готов"]);
    const script = [process.execPath, box.write("official.cjs", officialScript(max.url))];
    await send();
    const [ours, official, bareMs] = await besideBare(box, [send, () => succeed(box, script)], () => forgetPace(rig));
    yield overBare("bot messages send, less one round trip", ours - latencyMs, bareMs, 3);
    yield atMost(
      "the same against the official client",
      ours / official,
      1,
      " ×",
      `${round(ours)} and ${round(official)} ms`,
    );
  } finally {
    await rig.close();
  }
}
