/** A throwaway home with its own stand-in MAX and fake keychain, and the built `max` to run in it. */
import assert from "node:assert/strict";
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { CallOptions, CallParameters, Client } from "../../core/actions/client.ts";
import { localClient } from "../../core/actions/runner.ts";
import { AccountWorkspace } from "../../core/actions/workspace.ts";
import type { Caller } from "../../core/policy/caller.ts";
import { ProfileData } from "../../core/profile/data.ts";
import { Profile } from "../../core/profile/profile.ts";
import { openSecrets } from "../../core/profile/secrets/mod.ts";
import type { Section } from "../../core/profile/settings.ts";
import { DENO_FLAGS } from "../../core/runtime.ts";
import { type StandIn, type StandInOptions, startStandIn } from "../../demo/account/mod.ts";
import { type FakeKeychain, fakeKeychain } from "../secrets/fake-keychain.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The command that runs the build: under this Node, or under Deno with MAX_TEST_RUNTIME=deno. */
export const MAX_COMMAND: readonly string[] = process.env.MAX_TEST_RUNTIME === "deno"
  ? [join(ROOT, "node_modules", "deno", "deno"), "run", ...DENO_FLAGS, join(ROOT, "dist", "max.cjs")]
  : [process.execPath, join(ROOT, "dist", "max.cjs")];

type Environment = Record<string, string | undefined>;

export interface RunOptions {
  env?: Environment;
  stdin?: string | Uint8Array;
}

export interface Ran {
  status: number | null;
  stdout: string;
  stderr: string;
}

// deno-lint-ignore no-explicit-any
export type Json = any;

export interface SandboxOptions extends StandInOptions {
  settings?: Section;
  /** `env` (the default) sets MAX_TOKEN, so no server starts. `stored` saves the token, so one does. */
  token?: "env" | "stored" | "none";
}

export function finished(child: ChildProcessWithoutNullStreams): Promise<Ran> {
  const ran: Ran = { status: null, stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => ran.stdout += text);
  child.stderr.setEncoding("utf8").on("data", (text) => ran.stderr += text);
  return new Promise((resolve) => child.on("close", (status) => resolve({ ...ran, status })));
}

export async function until(condition: () => unknown, what = "a condition"): Promise<void> {
  for (const deadline = Date.now() + 30_000; !await condition();) {
    assert.ok(Date.now() < deadline, `Waited in vain for ${what}.`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export class Sandbox {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "max-")));
  readonly keychain: FakeKeychain = fakeKeychain(this.home);
  readonly max: StandIn;
  readonly env: Environment;
  readonly #clients: Client[] = [];
  readonly #children = new Set<ChildProcessWithoutNullStreams>();
  #data: ProfileData | undefined;
  #owner: Client | undefined;

  constructor(max: StandIn) {
    this.max = max;
    this.env = {
      SystemRoot: process.env.SystemRoot,
      TZ: process.env.TZ,
      ...this.keychain.env,
      HOME: this.home,
      USERPROFILE: this.home,
      DENO_DIR: join(tmpdir(), "max-tests-deno"),
      DENO_NO_UPDATE_CHECK: "1",
      MAX_CONFIG_DIR: join(this.home, "config"),
      MAX_STATE_DIR: join(this.home, "state"),
      MAX_CACHE_DIR: join(this.home, "cache"),
      MAX_ENDPOINT: max.url,
      // A bot command that its test did not set up must still stay on this machine.
      MAX_BOT_ENDPOINT: max.origin,
    };
  }

  profile(name?: string): Profile {
    return new Profile({ name, env: this.env });
  }

  /** The default profile's databases, opened in the test's process. */
  get data(): ProfileData {
    return this.#data ??= new ProfileData(this.profile());
  }

  /** Replaces the settings that hold for every profile. */
  configure(defaults: Section): void {
    this.write("config/config.json", JSON.stringify({ defaults }));
  }

  /** Writes a file under the home, which is also where commands run, and returns its path. */
  write(relativePath: string, content: string | Uint8Array): string {
    const path = join(this.home, relativePath);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Every file under the home. */
  files(): string[] {
    return readdirSync(this.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  }

  /** Runs actions in the test's process, far more cheaply than the CLI. It holds the connection until closed. */
  client(caller: Caller = { role: "owner" }): Client {
    const client = localClient(new AccountWorkspace(this.profile()), caller);
    this.#clients.push(client);
    return client;
  }

  /** Calls an action as the owner, in the test's process. */
  call(name: string, parameters: CallParameters = {}, options?: CallOptions): Promise<Json> {
    return (this.#owner ??= this.client()).call(name, parameters, options);
  }

  spawn(words: readonly string[], env: Environment = {}): ChildProcessWithoutNullStreams {
    const [program, ...first] = MAX_COMMAND;
    const child = spawn(program!, [...first, ...words], { env: { ...this.env, ...env }, cwd: this.home });
    child.stdin.on("error", () => {});
    this.#children.add(child.on("exit", () => this.#children.delete(child)));
    return child;
  }

  run(words: readonly string[], { env, stdin = "" }: RunOptions = {}): Promise<Ran> {
    const child = this.spawn(words, env);
    child.stdin.end(stdin);
    return finished(child);
  }

  /** The result of a command that must succeed. */
  async json(words: readonly string[], options?: RunOptions): Promise<Json> {
    const { status, stdout, stderr } = await this.run(["--json", ...words], options);
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout);
  }

  /** The error of a command that must fail with `status`. */
  async fails(status: number, words: readonly string[], options?: RunOptions): Promise<Json> {
    const ran = await this.run(["--json", ...words], options);
    assert.equal(ran.status, status, ran.stderr + ran.stdout);
    return JSON.parse(ran.stderr.trim().split("\n").at(-1)!).error;
  }

  async close(): Promise<void> {
    for (const child of this.#children) child.kill("SIGKILL");
    await Promise.all(this.#clients.map((client) => client.close()));
    if (!this.env.MAX_TOKEN && this.max.logins.length > 0) await this.run(["server", "stop"]);
    this.#data?.close();
    await this.max.close();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

export async function openSandbox({ settings, token = "env", ...standIn }: SandboxOptions = {}): Promise<Sandbox> {
  const box = new Sandbox(await startStandIn(standIn));
  if (settings) box.configure(settings);
  if (token === "env") box.env.MAX_TOKEN = box.max.token;
  if (token === "stored") {
    const { credentialsPath, secretEntry } = box.profile();
    await openSecrets({ credentialsPath, env: box.env }).write(secretEntry, box.max.token, { store: "file" });
  }
  return box;
}

/** A sandbox that lasts for one test, which fails if `max` sent anything that MAX would refuse. */
export async function sandbox(
  t: { after(hook: () => Promise<void>): void },
  options?: SandboxOptions,
): Promise<Sandbox> {
  const box = await openSandbox(options);
  t.after(async () => {
    await box.close();
    assert.deepEqual(box.max.violations, []);
  });
  return box;
}
