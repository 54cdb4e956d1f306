import type { PersonRecord } from "../../core/model.ts";
import { callerOf } from "../../core/policy/caller.ts";
import { ProfileData } from "../../core/profile/data.ts";
import { Profile, type ProfileOptions } from "../../core/profile/profile.ts";
import { foldName } from "../../core/text/names.ts";
import { View } from "../../core/view/view.ts";
import type { Offer } from "./words.ts";

const MOST_OFFERS = 50;
const LONGEST_NAME = 60;

const personName = ({ name = "", username }: PersonRecord) => username ? `${name} @${username}` : name;

/** Chats or people of the archive, by the start of an id or a part of a name. Nothing connects. */
export function idOffers(options: ProfileOptions, kind: "chat" | "person", typed: string): Offer[] {
  const profile = new Profile(options);
  if (profile.env.MAX_GATE) return [];
  const data = new ProfileData(profile);
  try {
    const view = new View({ data, caller: callerOf(profile.env), settings: profile.settings() });
    const part = foldName(typed.replace(/^["']/, ""));
    const fits = (id: string, name: string) =>
      /^-?\d+$/.test(id) && (/^-?\d*$/.test(part) ? id.startsWith(part) : foldName(name).includes(part));
    const offer = (id: string, name: string): Offer => [id, name.slice(0, LONGEST_NAME)];
    return kind === "chat"
      ? view.findChats(part, (chat) => !chat.left && fits(chat.id, view.title(chat)), MOST_OFFERS)
        .map((chat) => offer(chat.id, view.title(chat)))
      : view.people(part, (one) => fits(one.id, personName(one)), MOST_OFFERS).map((one) =>
        offer(one.id, personName(one))
      );
  } finally {
    data.close();
  }
}
