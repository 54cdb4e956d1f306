import { reading, writing } from "../operation.ts";
import { readProfile } from "../records/person.ts";
import { asFields, asString, asTime, mainList, present, required } from "../values.ts";

/** Always give the current first and last name, as the web client does. */
export const updateProfile = writing({
  opcode: 16,
  summary: "Change your name, description or photo",
  confidence: "measured",
  source: "max-cli",
  request: (input: { firstName: string; lastName?: string; description?: string; photoToken?: string }) => ({
    firstName: input.firstName,
    lastName: input.lastName,
    description: input.description,
    photoToken: input.photoToken,
    avatarType: input.photoToken === undefined ? undefined : "USER_AVATAR",
  }),
  answer: (answer) => readProfile(answer.profile),
});

export interface SessionRecord {
  client?: string;
  info?: string;
  location?: string;
  time?: number;
  current: boolean;
}

export const listSessions = reading({
  opcode: 96,
  summary: "The devices that are logged in",
  confidence: "measured on JSON",
  source: "max-cli",
  request: (_: void) => ({}),
  answer: (answer): SessionRecord[] =>
    mainList(answer, "sessions").map((value) => {
      const raw = required(asFields(value), "a session");
      return present({
        client: asString(raw.client),
        info: asString(raw.info),
        location: asString(raw.location),
        time: asTime(raw.time),
        current: raw.current === true,
      });
    }),
});

/** A token in the answer replaces the stored one. */
export const endOtherSessions = writing({
  opcode: 97,
  summary: "Log every other device out, the phone too",
  confidence: "confirmed",
  source: "clients",
  request: (_: void) => ({}),
  answer: (answer) => ({ token: asString(answer.token) || undefined }),
});
