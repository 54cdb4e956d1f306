/** A flood of pushes through the server, to a watcher and into the archive. */
import { openClient } from "../../core/serve/open.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { watching } from "../serve/rig.ts";
import { openSandbox, until } from "../support/sandbox.ts";
import { messageTexts } from "./corpus.ts";
import { atMost, flatMemory, type Options, round, serverMemory } from "./measure.ts";

const PUSHES = 100_000;
const BATCH = 500;

export async function* pushes({ seed, latencyMs }: Options) {
  const box = await openSandbox({ token: "stored", latencyMs });
  try {
    await box.json(["store", "fetch", "--all"]);
    const memory = await serverMemory(box);
    const stored = () => box.data.archive().messages.count(DEMO.chats.ivan);
    const storedBefore = stored();
    const watcher = await watching(openClient(box.profile(), { role: "owner" }));
    const nextText = messageTexts(seed);
    let afterTenth = 0;
    const began = performance.now();
    for (let sent = 1; sent <= PUSHES; sent++) {
      const time = Date.now();
      const id = (BigInt(time) << 16n) + BigInt(sent % 65_536);
      const message = { id, time, sender: BigInt(DEMO.people.ivan), text: nextText() };
      box.max.push(128, { chatId: BigInt(DEMO.chats.ivan), message });
      if (sent % BATCH === 0) await until(() => watcher.events.length >= sent - BATCH);
      if (sent === PUSHES / 10) afterTenth = memory("VmRSS");
    }
    // What never arrives is reported as lost.
    await until(() => watcher.events.length >= PUSHES).catch(() => {});
    watcher.stop();
    const work = `${round(PUSHES)} pushes`;
    yield { work, figure: `${round(PUSHES / (performance.now() - began) * 1000)} a second` };
    yield atMost(`${work}: lost to a watcher`, PUSHES - watcher.events.length, 0);
    yield atMost(`${work}: lost to the archive`, PUSHES - (stored() - storedBefore), 0);
    yield flatMemory(work, afterTenth, memory("VmRSS"));
  } finally {
    await box.close();
  }
}
