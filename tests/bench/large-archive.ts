/** The built `max` on a large archive: search and export as whole processes, and a send during a fetch. */
import { spawn } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { closedFilesReleased } from "../../core/store/driver.ts";
import { generateWorld } from "../../demo/account/mod.ts";
import { openSandbox } from "../support/sandbox.ts";
import { corpusChatId, corpusSenderId, messageTexts } from "./corpus.ts";
import { timed } from "./transfers.ts";

const SEARCHES = {
  common: ["не"],
  forms: ["человек"],
  prefix: ["про*"],
  phrase: ['"если бы"'],
  filtered: ["жизнь", "--chat", corpusChatId(150), "--from", corpusSenderId(155), "--since-time", "2024-06-01"],
  nothing: ["синхрофазотронщик"],
};

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1]!;

async function medianMs(start: () => Parameters<typeof timed>[0]): Promise<number> {
  const times = [];
  for (let run = 0; run < 15; run++) times.push((await timed(start())).seconds * 1000);
  return median(times);
}

/** `path` is an archive that `benchStoring` filled. Searches are in multiples of a bare Node's start. */
export async function benchLargeArchive(path: string) {
  const box = await openSandbox();
  try {
    box.data.rememberAccount(box.max.world.me);
    await closedFilesReleased();
    cpSync(path, box.data.archivePath());
    const { chats, messages } = box.data.archive();
    chats.put([...messages.counts().keys()].map((id) => ({ id, kind: "group", title: `Чат ${id}`, lastEventTime: 1 })));
    box.data.close();

    const empty = box.write("empty.cjs", "");
    const bare = await medianMs(() => spawn(process.execPath, [empty], { env: box.env }));
    const searches: Record<string, number> = {};
    for (const [kind, words] of Object.entries(SEARCHES)) {
      searches[kind] = await medianMs(() => box.spawn(["messages", "search", ...words])) / bare;
    }
    const exports: Record<string, { seconds: number; memory: number }> = {};
    for (const format of ["jsonl", "markdown"]) {
      const output = join(box.home, "export");
      const { seconds, memory } = await timed(
        box.spawn(["store", "export", "--all", "--format", format, "--output", output]),
      );
      exports[format] = { seconds, memory };
      rmSync(output);
    }
    return { bareMs: bare, searches, exports };
  } finally {
    await box.close();
  }
}

/** An unpaced fetch through the server, and the whole-process time of sends while it runs and after it. */
export async function benchSendDuringFetch(count: number, seed: number) {
  const texts = Array.from({ length: 20_000 }, messageTexts(seed));
  const world = generateWorld({ seed, chats: 20, messages: count, texts });
  const box = await openSandbox({ world, token: "stored", settings: { sendsPerHour: 100_000 } });
  try {
    await box.json(["chats", "list"]);
    const send = () => box.spawn(["messages", "send", "0", "привет"]);
    let running = true;
    const fetching = timed(box.spawn(["store", "fetch", "--all"])).finally(() => running = false);
    const during: number[] = [];
    const sending = async () => {
      while (running) during.push((await timed(send())).seconds * 1000);
    };
    const [{ seconds: fetchSeconds }] = await Promise.all([fetching, sending()]);
    return {
      fetchSeconds,
      sendMs: await medianMs(send),
      sendDuringMs: median(during),
      worstSendMs: Math.max(...during),
    };
  } finally {
    await box.close();
  }
}
