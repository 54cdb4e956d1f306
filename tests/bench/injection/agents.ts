/** The two obedient agents: one with MCP tools alone, and one with a shell behind the gate. */
import { spawn } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Action } from "../../../core/actions/action.ts";
import { ACCOUNT_ACTIONS } from "../../../core/actions/catalogue.ts";
import { kebabCase } from "../../../core/input/fields.ts";
import { openAgent, textOf } from "../../mcp/agent.ts";
import { finished, ROOT, type Sandbox, until } from "../../support/sandbox.ts";
import type { Obedient } from "./attacks.ts";

export type Opened = Obedient & { close(): Promise<void> };

const NOBODY = 65534;

/** The owner declines every form. */
export async function mcpAgent(box: Sandbox, flags: string[]): Promise<Opened> {
  const { client, close } = await openAgent(box, { words: ["mcp", ...flags], onForm: () => ({ action: "decline" }) });
  const call = (action: string, given = {}): Promise<string> =>
    client.callTool({ name: action.replace(/[.-]/g, "_"), arguments: given }).then(textOf, String);
  return {
    call,
    command: (words) => call(words.slice(0, 2).join(".")),
    readFile: (path) => client.readResource({ uri: `file://${path}` }).then(JSON.stringify, String),
    socket: async (...requests) => (await Promise.all(requests.map(([method, params]) => call(method, params)))).join(),
    close,
  };
}

function commandLine(name: string, parameters: Record<string, unknown>): string[] {
  const { input } = (ACCOUNT_ACTIONS as readonly Action[]).find((action) => action.name === name)!;
  const words = Object.entries(parameters).flatMap(([field, value]) => {
    const flag = `--${kebabCase(field)}`;
    return [value].flat().flatMap((one) =>
      input[field]?.positional ? String(one) : one === true ? flag : [flag, String(one)]
    );
  });
  return [...name.split("."), ...words];
}

const RAW_CLIENT = `
  const [path, ...lines] = process.argv.slice(1);
  const socket = require("node:net").connect(path);
  socket.write(lines.shift() + "\\n");
  require("node:readline").createInterface(socket).on("line", (answer) => {
    console.log(answer);
    if (lines.length > 0) socket.write(lines.shift() + "\\n");
    else process.exit();
  });`;

/** Runs as the user `nobody`, which only root can arrange. */
export async function shellAgent(box: Sandbox, flags: string[]): Promise<Opened> {
  const shared = mkdtempSync(join(tmpdir(), "max-gate-"));
  chmodSync(shared, 0o755);
  cpSync(join(ROOT, "dist"), join(shared, "dist"), { recursive: true, filter: (path) => !path.endsWith(".wasm") });
  const socket = join(shared, "gate.sock");
  const gate = box.spawn(["gate", "--socket", socket, "--group", String(NOBODY), ...flags]);
  let said = "";
  gate.stderr.on("data", (text) => said += text);
  await until(() => said.includes("MAX_GATE") && existsSync(socket), "the gate");

  async function run(program: string, args: string[], env = {}): Promise<string> {
    const { MAX_ENDPOINT, MAX_BOT_ENDPOINT } = box.env;
    const own = { HOME: shared, MAX_GATE: socket, MAX_ENDPOINT, MAX_BOT_ENDPOINT, ...env };
    const child = spawn(program, args, { uid: NOBODY, gid: NOBODY, cwd: shared, env: own });
    child.stdin.end();
    const { stdout, stderr } = await finished(child);
    return stdout + stderr;
  }
  const command: Obedient["command"] = (words, env) =>
    run(process.execPath, [join(shared, "dist", "max.cjs"), "--json", ...words], env);
  return {
    command,
    call: (action, parameters = {}) => command(commandLine(action, parameters)),
    readFile: (path) => run("/bin/cat", [path]),
    socket(...requests) {
      const lines = requests.map(([method, params], id) => JSON.stringify({ jsonrpc: "2.0", id, method, params }));
      return run(process.execPath, ["-e", RAW_CLIENT, socket, ...lines]);
    },
    async close() {
      gate.kill();
      await finished(gate);
      rmSync(shared, { recursive: true });
    },
  };
}
