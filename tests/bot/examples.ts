/** Makes the examples that the bot's commands declare work on the stand-in. */
import { CHATS, PEOPLE } from "../../demo/bot/mod.ts";
import { OWN_ORIGIN } from "../../demo/bot/state.ts";
import { EXAMPLE_FILES, shellWords } from "../support/examples.ts";
import type { BotRig } from "./rig.ts";

/** Adds what the examples take for granted, and returns a function that turns one into the words after `max bot`. */
export async function prepareExamples(rig: BotRig): Promise<(example: string) => string[]> {
  const { max, box } = rig;
  const post = rig.mid("бородинский");
  for (const type of ["video", "file"]) max.state.uploads[`${type}-0`] = { type, name: "рецепт", size: 4, notReady: 0 };
  max.shelf.append("file-0", Buffer.from("rye\n"));
  const payload = { token: "file-0", url: `${OWN_ORIGIN}/files/file-0` };
  const attachments = [{ type: "file", filename: "рецепт.txt", size: 4, payload }];
  const values: Record<string, string> = {
    "<message>": rig.mid("накладную"),
    "<own-message>": rig.mid("К какому времени"),
    "<post>": post,
    "<comment>": max.receive(CHATS.channel, PEOPLE.bot, { text: "Можно", postId: post }).body.mid,
    "<attachment>": max.receive(CHATS.staff, PEOPLE.dina, { attachments }).body.mid,
    "<callback>": Object.keys(max.state.callbacks)[0]!,
    "<video>": "video-0",
  };
  await rig.run(["watch", "--once"]);
  const fill = (word: string) =>
    Object.hasOwn(EXAMPLE_FILES, word)
      ? box.write(word, EXAMPLE_FILES[word]!)
      : word.replace(/<[a-z-]+>/, (name) => values[name]!);
  return (example) => {
    if (/unsubscribe|webhooks delete/.test(example)) max.state.webhooks = [{ url: "https://example.com/max", time: 1 }];
    return shellWords(example.replace(/^bot /, "")).map(fill);
  };
}

/** Runs `work`, then puts the stand-in's world back as it was. */
export async function undoing<Result>({ max }: BotRig, work: () => Promise<Result>): Promise<Result> {
  const { counter: _, ...world } = structuredClone(max.state);
  try {
    return await work();
  } finally {
    Object.assign(max.state, world);
  }
}
