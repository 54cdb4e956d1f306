import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { parseWords } from "../../cli/parse.ts";
import { route } from "../../cli/route.ts";
import { openBotRig } from "../bot/rig.ts";
import { shellWords } from "../support/examples.ts";
import { blocksOf, mentionsOf, PAGES } from "./pages.ts";
import { Reader } from "./reader.ts";

/** What is parsed but not run, and why. */
const NOT_RUN: [RegExp, why: string][] = [
  [/^models audio download/, "it fetches hundreds of megabytes from another host"],
  [/^session start (qr|sms)/, "it needs a phone or a browser; tests/login plays those"],
  [/^gate .*--group/, "it needs a group of the system; tests/serve runs the gate for a second user"],
];

const canRun = (command: string) => !NOT_RUN.some(([pattern]) => pattern.test(command));

/** Throws unless the command exists and takes those options. Tells whether nothing that it needs is left out. */
async function isComplete(command: string): Promise<boolean> {
  const { entry, rest } = await route(
    shellWords(command.replace("[profile] ", "").replace(/(…|<command>|<words>).*/, "")),
  );
  const given = entry && parseWords(entry, rest).given;
  const fields = Object.entries(entry?.declared.input ?? {});
  return !/[…[<]/.test(command) && fields.every(([name, { required }]) => !required || name in given!);
}

async function onlyReads(block: string[]): Promise<boolean> {
  const routes = await Promise.all(block.map((command) => route(shellWords(command))));
  return routes.every(({ entry }) => entry?.action?.effect === "read");
}

describe(
  "the manual's commands",
  { skip: process.env.MAX_TEST_RUNTIME === "deno" && "they run in this process" },
  () => {
    const done = new Set<string>();
    for (const page of PAGES) {
      test(`those of ${page} parse, and work on the demo's data`, async () => {
        const blocks = blocksOf(page);
        for (const command of blocks.flat()) await isComplete(command);
        for (const command of mentionsOf(page)) if (await isComplete(command)) blocks.push([command]);
        const failures: string[] = [];
        let reader: Reader | undefined;
        for (const block of blocks.map((commands) => commands.filter(canRun))) {
          if (block.length === 0 || done.has(block.join("\n"))) continue;
          done.add(block.join("\n"));
          reader ??= new Reader(await openBotRig());
          for (const command of block) await reader.type(command).catch((error) => failures.push(error.message));
          if (await onlyReads(block)) continue;
          await reader.close();
          reader = undefined;
        }
        await reader?.close();
        assert.equal(failures.join("\n"), "");
      });
    }

    test("are found in their hundreds, and each exception is still needed", () => {
      const commands = PAGES.flatMap((page) => [...blocksOf(page).flat(), ...mentionsOf(page)]);
      assert.ok(commands.length > 400);
      assert.deepEqual(NOT_RUN.filter(([pattern]) => !commands.some((command) => pattern.test(command))), []);
    });
  },
);
