import type { ArgumentsOf } from "../input/fields.ts";
import type { Action, OutputOf } from "./action.ts";
import type { ACCOUNT_ACTIONS } from "./catalogue.ts";

type Answer<Output> = Output extends AsyncIterable<infer Item> ? { item: Item } : { result: Output };

/** What a program gives each action of a catalogue and gets back, by the action's name. */
export type Signatures<Catalogue extends readonly Action[]> = {
  [A in Catalogue[number] as A["name"]]: { input: ArgumentsOf<A["input"]>; effect: A["effect"] } & Answer<OutputOf<A>>;
};

export type AccountActions = Signatures<typeof ACCOUNT_ACTIONS>;
