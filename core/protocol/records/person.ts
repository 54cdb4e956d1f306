import type { PersonRecord } from "../../model.ts";
import { asFields, asId, asList, asNumber, asString, type Fields, present, required } from "../values.ts";

const STATUSES = new Map<unknown, PersonRecord["status"]>([["BLOCKED", "blocked"], ["REMOVED", "removed"]]);

export function readPerson(value: unknown): PersonRecord {
  const raw = required(asFields(value), "a person");
  const names = asList(raw.names, asFields) ?? [];
  const named = (type: string): Fields | undefined => names.find((name) => name.type === type);
  const own = named("ONEME") ?? names.find((name) => name.type !== "CUSTOM") ?? {};
  const digits = asId(asString(raw.phone)?.replace("+", "") ?? raw.phone);
  // A person comes whole, so what is missing beside their names has been cleared.
  const cleared = names.length > 0 ? "" : undefined;
  return present<PersonRecord>({
    id: required(asId(raw.id), "a person's id"),
    name: fullName(named("CUSTOM") ?? {}) ?? fullName(own),
    firstName: asString(own.firstName) ?? asString(own.name),
    lastName: asString(own.lastName) ?? cleared,
    username: asString(raw.link)?.replace(/^.*[/@]/, "") || undefined,
    phone: digits === undefined || digits === "0" ? undefined : `+${digits}`,
    description: asString(raw.description) ?? cleared,
    isBot: asList(raw.options, asString)?.includes("BOT"),
    status: STATUSES.get(raw.status),
    registeredAt: secondsOrMs(raw.registrationTime),
  });
}

export function readProfile(value: unknown): PersonRecord {
  return readPerson(required(asFields(value), "the profile").contact);
}

/** `name` is often the first name alone, so it is the last resort. */
export function fullName({ firstName, lastName, name }: Fields): string | undefined {
  return [asString(firstName), asString(lastName)].filter(Boolean).join(" ") || asString(name) || undefined;
}

/** Sources disagree on the unit of some times. */
export function secondsOrMs(value: unknown): number | undefined {
  const time = asNumber(value);
  return time ? (time < 1e12 ? time * 1000 : time) : undefined;
}
