/** Every way to reach an action, behind one shape, so that tests and benchmarks can go through all of them. */
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import type { Action } from "../../core/actions/action.ts";
import { EXIT_CODES, type MaxError } from "../../core/errors.ts";
import { TOOL_GROUPS } from "../../core/profile/settings.ts";
import { toolFields, toolName } from "../../mcp/tools.ts";
import { openAccount } from "../../mod.ts";
import { openAgent, textOf } from "../mcp/agent.ts";
import type { ExampleCall } from "./examples.ts";
import type { Json, Sandbox, SandboxOptions } from "./sandbox.ts";

export interface Answer {
  /** The exit status, or what it would be. */
  status: number;
  said: string;
}

export interface Opened {
  call(example: ExampleCall): Promise<Answer>;
  close(): Promise<void>;
}

export interface Interface {
  token: SandboxOptions["token"];
  has(action: Action): boolean;
  open(box: Sandbox, kind?: "account" | "bot"): Promise<Opened>;
}

/** Settings under which MCP offers every tool. */
export const ALL_TOOLS = { mcpTools: [...TOOL_GROUPS] };

const always = () => true;

function commandLine(box: Sandbox): Promise<Opened> {
  return Promise.resolve({
    async call({ words, stdin }) {
      const { status, stdout, stderr } = await box.run(words, { stdin });
      return { status: status!, said: stdout + stderr };
    },
    close: () => Promise.resolve(),
  });
}

async function rawSocket(box: Sandbox): Promise<Opened> {
  await box.json(["account", "show"]);
  const socket = connect((await box.json(["server", "status"])).socket);
  await once(socket, "connect");
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  return {
    async call({ entry, parameters }) {
      socket.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: entry.declared.name, params: parameters })}\n`);
      for (;;) {
        const { value: said } = await lines.next();
        const { id, error } = JSON.parse(said);
        if (id === 1) return { status: error?.code ?? 0, said };
      }
    },
    close: () => Promise.resolve(void socket.destroy()),
  };
}

async function mcp(box: Sandbox, kind = "account"): Promise<Opened> {
  const words = ["mcp", "--allow-send", "--allow-mark-read", "--allow-delete", "--allow-moderate"];
  const { client, close } = await openAgent(box, { words: kind === "bot" ? ["bot", ...words] : words });
  return {
    async call({ entry, parameters }) {
      const fields = toolFields(entry.action!);
      const given = Object.fromEntries(Object.entries(parameters).filter(([name]) => name in fields));
      // A tool that the profile does not permit is not listed, and so cannot be called at all.
      const result = await client.callTool({ name: toolName(entry.action!), arguments: given }).catch(() => undefined);
      if (!result) return { status: EXIT_CODES.permission_error, said: "The tool is not listed." };
      const said = textOf(result);
      return { status: result.isError ? EXIT_CODES[(JSON.parse(said).error as MaxError).code] : 0, said };
    },
    close,
  };
}

async function library(box: Sandbox): Promise<Opened> {
  const max: Json = await openAccount({ env: box.env });
  return {
    call: ({ entry, parameters }) =>
      max.call(entry.declared.name, parameters, { output: `${box.home}/saved/` }).then(
        (result: unknown) => ({ status: 0, said: JSON.stringify(result) }),
        (error: MaxError) => ({ status: error.exitCode, said: JSON.stringify(error) }),
      ),
    close: () => max.close(),
  };
}

export const INTERFACES = {
  "CLI alone": { token: "env", has: always, open: commandLine },
  "CLI with server": { token: "stored", has: always, open: commandLine },
  "raw socket": {
    token: "stored",
    // Files cross on connections of their own, which the server's tests cover.
    has: ({ input, savesFiles }) =>
      !savesFiles && !Object.values(input).some(({ kind, required }) => kind === "file" && required),
    open: rawSocket,
  },
  "MCP": { token: "stored", has: ({ tool }) => tool !== undefined, open: mcp },
  "library": { token: "env", has: always, open: library },
} satisfies Record<string, Interface>;
