import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, it } from "node:test";
import { openSecrets, type Secrets } from "../../core/profile/secrets/mod.ts";

const PROGRAMS = ["secret-tool", "gnome-keyring-daemon", "dbus-run-session", "dbus-send"];
const missing = PROGRAMS.find((program) => spawnSync(program, ["--help"]).error);
const TOKEN = `An_${"Sx6HQ9-".repeat(90)}`;

const START_KEYRING = `
printf password | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null &
trap "kill $!" EXIT
until dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames |
  grep -q org.freedesktop.secrets; do sleep 0.05; done`;

interface Desktop {
  secrets: Secrets;
  credentialsPath: string;
  run(command: string): string;
}

/** A bus, a home and a keyring of the test's own, with no display to show a prompt on. */
async function onOwnBus(startUp: string, test: (desktop: Desktop) => Promise<void>): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "max-keyring-"));
  const base = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home };
  const script = `${startUp}\necho "$DBUS_SESSION_BUS_ADDRESS"; read -r _`;
  const bus = spawn("dbus-run-session", ["sh", "-c", script], { env: base, stdio: ["pipe", "pipe", "ignore"] });
  try {
    const [address] = await once(bus.stdout, "data");
    const env = { ...base, DBUS_SESSION_BUS_ADDRESS: String(address).trim() };
    const credentialsPath = join(home, "credentials.json");
    const run = (command: string) => execFileSync("sh", ["-c", command], { env, encoding: "utf8" });
    await test({ secrets: openSecrets({ credentialsPath, env }), credentialsPath, run });
  } finally {
    bus.stdin.end();
    await once(bus, "exit");
    bus.stdout.destroy();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

describe("P14 with the real secret-tool and GNOME Keyring", { skip: missing && `${missing} is not installed` }, () => {
  it("keeps the token under service max-cli, and tells a locked keyring from an absent token", () =>
    onOwnBus(START_KEYRING, async ({ secrets, credentialsPath, run }) => {
      assert.equal(await secrets.read("work"), undefined);
      await secrets.write("work", "older");
      assert.equal(await secrets.write("work", TOKEN), "keychain");
      assert.equal(run("secret-tool lookup service max-cli username work"), TOKEN);
      await secrets.write("bot:работа", "bot-token");
      await secrets.remove("bot:работа");
      assert.equal(await secrets.read("bot:работа"), undefined);

      run(
        "dbus-send --print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets " +
          "org.freedesktop.Secret.Service.Lock array:objpath:/org/freedesktop/secrets/collection/login",
      );
      const locked = { code: "configuration_error", message: /locked/ };
      await assert.rejects(secrets.read("work"), locked);
      await assert.rejects(secrets.write("work", "newer"), locked);
      await assert.rejects(secrets.remove("work"), locked);
      assert.equal(await secrets.read("other"), undefined);
      assert.equal(existsSync(credentialsPath), false);
    }));

  it("uses the file on a bus where no keyring was ever made, and with no bus", () =>
    onOwnBus("", async ({ secrets, credentialsPath }) => {
      assert.equal(await secrets.write("work", TOKEN), "file");
      const env = { PATH: process.env.PATH, DBUS_SESSION_BUS_ADDRESS: `unix:path=${credentialsPath}.no-bus` };
      assert.equal(await openSecrets({ credentialsPath, env }).write("other", TOKEN), "file");
    }));
});
