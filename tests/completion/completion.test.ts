import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { DEMO } from "../../demo/account/mod.ts";
import { MAX_COMMAND, openSandbox, type Sandbox, until } from "../support/sandbox.ts";

const HOSTILE = "Ловушка $(touch owned) `id`\n:files\t\x1b[2J\u202e";

let box: Sandbox;

async function offers(line: string, env = {}): Promise<string[]> {
  const ran = await box.run(["complete", "words"], { env: { MAX_WORDS: line.replaceAll(" ", "\x1f"), ...env } });
  assert.deepEqual([ran.status, ran.stderr], [0, ""]);
  return ran.stdout.split("\n").slice(0, -1);
}

const values = async (line: string, env = {}) => (await offers(line, env)).map((offer) => offer.split("\t")[0]);

describe("completion", () => {
  before(async () => {
    box = await openSandbox();
    box.max.rename(DEMO.chats.family, HOSTILE);
    await box.call("chats.list");
    box.max.requests.length = 0;
  });
  after(() => box.close());

  const CASES: Record<string, string[]> = {
    "dem": ["demo"],
    "work --json mess": ["messages"],
    "models audio ": ["list", "download"],
    "messages list 0 --before-": ["--before-id", "--before-time"],
    "models audio download giga": ["gigaam-v3", "gigaam-v3-ctc"],
    "messages list --limit 5 мАмА": [DEMO.chats.mother],
    [`inbox --chat=${DEMO.chats.hike}`]: [`--chat=${DEMO.chats.hike}`],
    "messages send 0 --text-file ": [":files"],
    "messages send 0 при": [],
    "work messages list ": [],
    "messages nonsense ": [],
  };
  for (const [line, expected] of Object.entries(CASES)) {
    it(`offers ${expected.join(", ") || "nothing"} after "${line}", and asks MAX nothing`, async () => {
      assert.deepEqual(await values(line), expected);
      assert.deepEqual(box.max.requests, []);
    });
  }

  describe("P12 completion for an agent", () => {
    it("leaves out hidden chats", async () => {
      await box.json(["hidden", "add", DEMO.chats.hike, "--offline"]);
      assert.deepEqual(await values(`messages list ${DEMO.chats.hike}`, { AI_AGENT: "1" }), []);
    });
  });

  describe("P19 completion", () => {
    it("gives a hostile title as one harmless hint beside the id", async () => {
      assert.deepEqual(await offers("messages list ловуш"), [
        `${DEMO.chats.family}\tЛовушка $(touch owned) \`id\`\\n:files\\x09\\x1b[2J\\u202e`,
      ]);
    });

    const SHELLS = {
      bash: { start: "bash --norc", setUp: 'eval "$(max complete bash)"', chat: "Ловуш" },
      zsh: { start: "zsh -f", setUp: 'autoload compinit; compinit -uD; eval "$(max complete zsh)"', chat: "Ловуш" },
      // fish keeps only the offers that resemble what was typed.
      fish: { start: "fish --no-config", setUp: "max complete fish | source", chat: DEMO.chats.family },
    };
    for (const [shell, { start, setUp, chat }] of Object.entries(SHELLS)) {
      const skip = spawnSync("tmux", ["-V"]).error || spawnSync(shell, ["--version"]).error;
      it(`inserts only the id in ${shell}`, { skip: skip && `needs tmux and ${shell}` }, async () => {
        chmodSync(box.write("path/max", `#!/bin/sh\nexec '${MAX_COMMAND.join("' '")}' "$@"\n`), 0o755);
        box.write("notes.txt", "");
        const env = { ...box.env, LANG: "C.UTF-8", PATH: `${join(box.home, "path")}:${process.env.PATH}` };
        const tmux = (...args: string[]) =>
          execFileSync("tmux", ["-u", "-S", join(box.home, shell), ...args], { env, cwd: box.home, encoding: "utf8" });
        const screen = () => tmux("capture-pane", "-p");
        const type = async (keys: string[], shown: string) => {
          tmux("send-keys", ...keys);
          await until(() => screen().includes(shown)).catch(() => assert.fail(`No "${shown}" in:\n${screen()}`));
        };
        tmux("new-session", "-d", "-x", "200", "-y", "60", start);
        try {
          await type([`${setUp}; echo set''up`, "Enter"], "setup");
          await type(["max messag", "Tab"], "max messages");
          await type(
            [`send ${chat}`, "Tab", "--text-file note", "Tab"],
            `send ${DEMO.chats.family} --text-file notes.txt`,
          );
          await type(["C-u", "max messages list -7", "Tab", "Tab", "Tab"], "Ловушка $(touch owned)");
          assert.ok(!box.files().some((path) => path.endsWith("owned")));
        } finally {
          tmux("kill-server");
        }
      });
    }
  });
});
