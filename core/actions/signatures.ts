import type { ArgumentsOf } from "../input/fields.ts";
import type { Action, OutputOf } from "./action.ts";
import type { ACCOUNT_ACTIONS } from "./catalogue.ts";

type ItemOf<Output> = Output extends AsyncIterable<infer Item> ? Item : never;
type Present<Key extends string, Value> = [Value] extends [never] ? unknown : Record<Key, Value>;

/** An action may have both: `chats.moderate` streams only when it watches. */
type Answer<Output> = Present<"item", ItemOf<Output>> & Present<"result", Exclude<Output, AsyncIterable<unknown>>>;

/** What a program gives each action of a catalogue and gets back, by the action's name. */
export type Signatures<Catalogue extends readonly Action[]> = {
  [A in Catalogue[number] as string extends A["name"] ? never : A["name"]]: {
    input: ArgumentsOf<A["input"]>;
    effect: A["effect"];
  } & Answer<OutputOf<A>>;
};

export type AccountActions = Signatures<typeof ACCOUNT_ACTIONS>;
