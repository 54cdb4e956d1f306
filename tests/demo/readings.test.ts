import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { type Action, isLocal } from "../../core/actions/action.ts";
import { ACCOUNT_ACTIONS } from "../../core/actions/catalogue.ts";
import { withParameters } from "../../core/actions/client.ts";
import { demoWorld, type Readings } from "../../demo/account/mod.ts";
import { exampleCall } from "../support/examples.ts";
import { openSandbox } from "../support/sandbox.ts";

const ODD_READINGS: Partial<Readings>[] = [
  {
    ids: "string",
    wrapNumbers: "all",
    compression: "always2",
    binary: "dataUri",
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
    uploadAnswer: "xml",
    redirects: 1,
  },
];

/** One never ends, and the other needs a speech model. */
const LEFT_OUT = ["watch", "messages.transcribe"];

const WORLD = demoWorld();

/** What the action's first example answered and asked to change, without what differs from run to run. */
async function outcome(action: Action, readings: Partial<Readings>): Promise<string> {
  const { name, input, examples, effect } = action;
  const box = await openSandbox({ world: structuredClone(WORLD), readings });
  try {
    const { parameters } = await exampleCall(box, examples[0]!);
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
  }
});
