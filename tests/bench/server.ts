/** The server under load, in a process of its own: a flood of pushes to a watcher, and many clients at once. */
import { readFileSync } from "node:fs";
import { serverStatus } from "../../core/serve/control.ts";
import { openClient } from "../../core/serve/open.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { watching } from "../serve/rig.ts";
import { openSandbox, until } from "../support/sandbox.ts";

const BATCH = 500;

/** Linux only. */
function residentMegabytes(pid: number): number {
  return Math.round(Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024);
}

export interface ServerFigures {
  pushesPerSecond: number;
  lost: number;
  /** The server's memory after each tenth of the pushes. */
  megabytes: number[];
  callsPerSecond: number;
}

export async function benchServer({ pushes = 100_000, clients = 50 } = {}): Promise<ServerFigures> {
  const box = await openSandbox({ token: "stored" });
  try {
    await box.json(["chats", "list"]);
    const pid = (await serverStatus(box.profile())).pid!;
    const client = openClient(box.profile(), { role: "owner" });
    const watcher = await watching(client);
    const megabytes = [];
    const pushing = performance.now();
    for (let sent = 1; sent <= pushes; sent++) {
      const time = Date.now();
      const message = {
        id: (BigInt(time) << 16n) + BigInt(sent % 65_536),
        time,
        sender: BigInt(DEMO.people.ivan),
        text: `сообщение ${sent}`,
      };
      box.max.push(128, { chatId: BigInt(DEMO.chats.ivan), message });
      if (sent % BATCH === 0) await until(() => watcher.events.length >= sent - BATCH);
      if (sent % (pushes / 10) === 0) megabytes.push(residentMegabytes(pid));
    }
    await until(() => watcher.events.length >= pushes).catch(() => {});
    const pushesPerSecond = pushes / (performance.now() - pushing) * 1000;
    watcher.stop();

    const calling = performance.now();
    const callsEach = 40;
    await Promise.all(Array.from({ length: clients }, async () => {
      for (let call = 0; call < callsEach; call++) await client.call("chats.list", {});
    }));
    const callsPerSecond = clients * callsEach / (performance.now() - calling) * 1000;
    return { pushesPerSecond, lost: pushes - watcher.events.length, megabytes, callsPerSecond };
  } finally {
    await box.close();
  }
}
