import type { Caller } from "../../core/policy/caller.ts";
import { ProfileData } from "../../core/profile/data.ts";
import { Profile, type ProfileOptions } from "../../core/profile/profile.ts";
import { foldName } from "../../core/text/names.ts";
import { View } from "../../core/view/view.ts";
import type { Offer } from "./words.ts";

const MOST_OFFERS = 50;
const LONGEST_NAME = 60;

function* chatsOf(view: View): Generator<Required<Offer>> {
  for (const chat of view.chatRecords()) if (!chat.left) yield [chat.id, view.title(chat)];
}

function* peopleOf(view: View): Generator<Required<Offer>> {
  for (const { id, name = "", username } of view.people()) yield [id, username ? `${name} @${username}` : name];
}

/** Chats or people of the archive, by the start of an id or a part of a name. Nothing connects. */
export function idOffers(caller: Caller, options: ProfileOptions, kind: "chat" | "person", typed: string): Offer[] {
  const profile = new Profile(options);
  if (profile.env.MAX_GATE) return [];
  const data = new ProfileData(profile);
  try {
    const view = new View({ data, caller, settings: profile.settings() });
    const part = foldName(typed.replace(/^["']/, ""));
    const byId = /^-?\d*$/.test(part);
    const offers: Offer[] = [];
    for (const [id, name] of kind === "chat" ? chatsOf(view) : peopleOf(view)) {
      if (!/^-?\d+$/.test(id) || !(byId ? id.startsWith(part) : foldName(name).includes(part))) continue;
      if (offers.push([id, name.slice(0, LONGEST_NAME)]) === MOST_OFFERS) break;
    }
    return offers;
  } finally {
    data.close();
  }
}
