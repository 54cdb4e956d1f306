/** Turns the examples that commands declare into calls that work on the demo account. */
import type { Entry } from "../../cli/entries.ts";
import { parseWords } from "../../cli/parse.ts";
import { route } from "../../cli/route.ts";
import { type Chat, DEMO, type Message, SAMPLE_PHOTO, SAMPLE_VOICE, type World } from "../../demo/account/mod.ts";
import { GroupState } from "../../core/moderation/group-state.ts";
import { installTinyModels } from "../speech/tiny-model.ts";
import type { Sandbox } from "./sandbox.ts";

const PHONE = "+70000000014";

export const EXAMPLE_FILES: Record<string, string | Uint8Array> = {
  "photo.jpg": SAMPLE_PHOTO,
  "voice.ogg": SAMPLE_VOICE,
  "report.pdf": "%PDF-1.4\n%%EOF\n",
  "notes.txt": "Купить хлеб\n",
  "contacts.csv": `name,phone\nГригорий,${PHONE}\n`,
};

const has = (...types: string[]) => ({ attaches }: Message) => attaches.some(({ _type }) => types.includes(_type));

/** Each stands for the newest such message of the example's chat. */
const PLACEHOLDERS: Record<string, (message: Message) => boolean> = {
  "<message>": () => true,
  "<own-message>": ({ sender, text, link }) => sender === DEMO.me && text !== "" && link?.type !== "FORWARD",
  "<poll>": has("POLL"),
  "<voice>": has("AUDIO"),
  "<attachment>": has("PHOTO", "FILE"),
};

export interface ExampleCall {
  entry: Entry;
  words: string[];
  stdin: string;
  /** The same call as MCP, the socket and the library spell it, with files as absolute paths. */
  parameters: Record<string, unknown>;
}

export function shellWords(commandLine: string): string[] {
  return [...commandLine.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map(([, double, single, bare]) =>
    double ?? single ?? bare!
  );
}

function chatNamed(world: World, typed: string): Chat | undefined {
  const namesOf = (chat: Chat) =>
    chat.title ?? Object.keys(chat.participants).filter((id) => id !== world.me)
      .flatMap((id) =>
        world.people[id]!.names.map(({ name, firstName, lastName }) => `${name} ${firstName} ${lastName}`)
      ).join();
  return world.chats[typed] ??
    Object.values(world.chats).find((chat) => namesOf(chat).toLowerCase().includes(typed.toLowerCase()));
}

/** Gives the demo account what some examples take for granted: an archive, a speech model and a rule that acts. */
export async function prepareExamples(box: Sandbox): Promise<void> {
  const client = box.client();
  await client.call("store.fetch", { all: true });
  await client.close();
  installTinyModels(box.profile());
  new GroupState(box.data.facts, DEMO.chats.neighbours).changeRules(() => ({ links: "delete" }));
}

export async function exampleCall(box: Sandbox, example: string | string[]): Promise<ExampleCall> {
  const typed = typeof example === "string" ? shellWords(example) : example;
  const { entry, rest } = await route(typed);
  if (!entry) throw new Error(`"${example}" names no command.`);
  const chat = entry.suite.kind === "account"
    ? chatNamed(box.max.world, String(parseWords(entry, rest).given.chat))
    : undefined;
  const fill = (word: string) => {
    if (Object.hasOwn(EXAMPLE_FILES, word)) return box.write(word, EXAMPLE_FILES[word]!);
    const fits = PLACEHOLDERS[word];
    return (fits && chat?.messages.findLast((message) => message.status !== "REMOVED" && fits(message))?.id) ?? word;
  };
  const { given } = parseWords(entry, rest.map(fill));
  const fields = Object.entries(entry.declared.input);
  const secret = fields.find(([, { source, required }]) => source === "private" && required)?.[0];
  const parameters = Object.fromEntries(
    fields.map(([name]) => [name, name === secret ? PHONE : given[name]]).filter(([, value]) => value !== undefined),
  );
  return { entry, words: typed.map(fill), stdin: secret ? PHONE : "", parameters };
}
