import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { type Action, isLocal } from "../../core/actions/action.ts";
import { ACCOUNT_ACTIONS } from "../../core/actions/catalogue.ts";
import { withParameters } from "../../core/actions/client.ts";
import { isFields } from "../../core/protocol/values.ts";
import type { Interceptor } from "../../demo/account/intercept.ts";
import { demoWorld, type Readings } from "../../demo/account/mod.ts";
import { OPERATIONS } from "../../demo/account/operations/all.ts";
import { exampleCall } from "../support/examples.ts";
import { openSandbox } from "../support/sandbox.ts";

const ODD_READINGS: Partial<Readings>[] = [
  {
    ids: "string",
    wrapNumbers: "all",
    compression: "always2",
    binary: "dataUri",
    emptyFields: "omitted",
    lastPage: "repeated",
    chatPageSize: 2,
    memberPageSize: 2,
    echo: "before",
    repeatPushes: true,
    chatInfo: "extra",
    reactionsInHistory: true,
    deltaOmitsParticipants: true,
    voiceLinkKey: "OGG",
  },
  {
    ids: "bare",
    wrapNumbers: "none",
    lastPage: "zero",
    chatPageMarker: false,
    chatPageSize: 3,
    echo: "after",
    firstPushSeq: 65_535,
    deletionPush: 142,
    editPush: 67,
    chatOptions: "int",
    uploadAnswer: "xml",
    redirects: 1,
  },
];

/** The fields without which an answer means nothing. MAX may leave out any other, or send it as nil. */
const ESSENTIAL = new Set(
  ("profile contact contacts chat chats message messages members id type time text title link attaches _type names " +
    "firstName lastName sender folders sessions info url baseUrl fileId videoId audioId token " +
    "MP4_1080 opus pollId answers").split(" "),
);

function stripped(value: unknown, instead: null | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => stripped(item, instead));
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, ESSENTIAL.has(key) ? stripped(field, instead) : instead]),
  );
}

/** One never ends, and the other needs a speech model. */
const LEFT_OUT = ["watch", "messages.transcribe"];

const WORLD = demoWorld();

/** What the action's first example answered and asked to change, without what differs from run to run. */
async function outcome(action: Action, readings: Partial<Readings>, reshape?: Interceptor): Promise<string> {
  const { name, input, examples, effect } = action;
  const box = await openSandbox({ world: structuredClone(WORLD), readings });
  try {
    const { parameters } = await exampleCall(box, examples[0]!);
    if (reshape) { for (const opcode of OPERATIONS.keys()) box.max.intercept(opcode, reshape); }
    if (isLocal(action, parameters)) await box.call("store.fetch", { all: true });
    const save = async ({ name, bytes }: { name: string; bytes: AsyncIterable<Uint8Array> }) => {
      let size = 0;
      for await (const chunk of bytes) size += chunk.length;
      return { path: name, size };
    };
    const rule = () => ({ ownFolders: [] });
    const result = await withParameters(input, parameters, rule, (opened) => box.call(name, opened, { save }));
    assert.deepEqual(box.max.violations, []);
    const shown = effect === "read" ? result : box.max.writes.map(({ opcode }) => opcode);
    return JSON.stringify(shown, null, 1).replaceAll(box.max.origin, "").replace(/\d{4}-\d\d-\d\dT[\d:.+-]+/g, "");
  } finally {
    await box.close();
  }
}

describe("whichever way MAX reads where its behaviour is unknown", () => {
  for (const action of (ACCOUNT_ACTIONS as readonly Action[]).filter(({ name }) => !LEFT_OUT.includes(name))) {
    it(`${action.name} comes out the same`, async () => {
      const usual = await outcome(action, {});
      for (const readings of ODD_READINGS) assert.equal(await outcome(action, readings), usual);
    });

    it(`${action.name} needs only the essential fields of an answer`, async () => {
      for (const instead of [undefined, null]) {
        await assert.doesNotReject(outcome(action, {}, ({ apply }) => stripped(apply(), instead)));
      }
    });
  }
});
