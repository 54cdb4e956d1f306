/** Everyday commands as whole processes, on the demo account with the server warm. */
import { DEMO } from "../../demo/account/mod.ts";
import { MAX_COMMAND, openSandbox, type Sandbox } from "../support/sandbox.ts";
import {
  atMost,
  besideBare,
  command,
  completion,
  type Options,
  overBare,
  round,
  timesBare,
  watched,
} from "./measure.ts";

const READS = [["chats", "list"], ["inbox"], ["messages", "list", DEMO.chats.work], ["chats", "show", DEMO.chats.work]];
const SEND = ["messages", "send", "0", "привет"];
const JOURNAL_ROWS = 1_000_000;

async function warmSandbox(latencyMs: number): Promise<Sandbox> {
  const box = await openSandbox({ token: "stored", latencyMs, settings: { sendsPerHour: 1000 } });
  await box.json(["store", "fetch", "--all"]);
  return box;
}

async function requestsOf(box: Sandbox, run: () => Promise<unknown>): Promise<number> {
  const before = box.max.requests.length;
  await run();
  return box.max.requests.length - before;
}

/** A send a minute, ending an hour ago. */
function fillJournal({ data }: Sandbox): void {
  data.state.run(
    `WITH RECURSIVE counted (n, time) AS (SELECT 1, ?1 - ?2 * 60000 UNION ALL SELECT n + 1, time + 60000 FROM counted WHERE n < ?2)
     INSERT INTO journal (profile, time, action, kind, chat, outcome, length, send_id, budget, slots, counts_at, scheduled)
     SELECT 'default', time, 'messages.send', 'chat', '0', 'sent', 6, time, 'send', 1, time, 0 FROM counted`,
    Date.now() - 3_600_000,
    JOURNAL_ROWS,
  );
}

export async function* commands({ latencyMs }: Options) {
  const [box, journalled] = [await warmSandbox(latencyMs), await warmSandbox(latencyMs)];
  try {
    yield { work: "bare", figure: `${round((await besideBare(box, []))[0])} ms` };
    yield await timesBare(box, "--help", command(box, ["--help"]), 1.6);
    yield await timesBare(box, "completion of a command", completion(box, "messages", "s"), 1.6);
    yield await timesBare(box, "completion of a chat", completion(box, "messages", "send", ""), 1.6);
    for (const words of READS) {
      const name = words.slice(0, 2).join(" ");
      yield await timesBare(box, name, command(box, words), 2);
      yield atMost(`${name}: memory`, (await watched(box, [...MAX_COMMAND, ...words])).megabytes, 60, " MB");
      yield atMost(`${name}: requests`, await requestsOf(box, command(box, words)), 0);
      yield await timesBare(box, `${name} --offline`, command(box, [...words, "--offline"]), 2.5);
    }
    fillJournal(journalled);
    const [none, full, bareMs] = await besideBare(box, [command(box, SEND), command(journalled, SEND)]);
    yield overBare("messages send, less one round trip", none - latencyMs, bareMs, 2);
    yield atMost("messages send: requests", await requestsOf(box, command(box, SEND)), 1);
    yield atMost(
      `messages send, ${round(JOURNAL_ROWS)} journal rows against none`,
      full / none,
      1.2,
      " ×",
      `${round(full)} ms`,
    );
  } finally {
    await Promise.all([box.close(), journalled.close()]);
  }
}
