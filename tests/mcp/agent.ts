/** The official MCP clients of both generations, connected to `max mcp` in a sandbox. */
import assert from "node:assert/strict";
import { Client as ModernClient } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client";
// @ts-types="@modelcontextprotocol/sdk/types"
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { ACCOUNT_ACTIONS } from "../../core/actions/catalogue.ts";
import { localClient } from "../../core/actions/runner.ts";
import { AccountWorkspace } from "../../core/actions/workspace.ts";
import type { Switches } from "../../core/policy/switches.ts";
import { serveMcp } from "../../mcp/server.ts";
import { type Json, MAX_COMMAND, type Sandbox } from "../support/sandbox.ts";

export const GENERATIONS = ["2025-11-25", "2026-07-28"] as const;

export const YES = { action: "accept", content: { approve: true } } as const;

export interface AgentOptions {
  generation?: typeof GENERATIONS[number];
  switches?: Switches;
  /** Makes the client one that shows forms. */
  onForm?(message: string): Json;
  /** Starts the build with these words, instead of serving in this process. */
  words?: string[];
  env?: Record<string, string | undefined>;
}

export interface Agent {
  client: Json;
  tools(): Promise<string[]>;
  /** The text of a call that must succeed. */
  read(name: string, given?: object): Promise<string>;
  /** The error of a call that must fail. */
  fails(name: string, given?: object): Promise<Json>;
  close(): Promise<void>;
}

function clientOf({ generation = GENERATIONS[1], onForm }: AgentOptions): Json {
  const info = { name: "test", version: "1" };
  const capabilities = onForm ? { elicitation: {} } : {};
  if (generation === GENERATIONS[0]) {
    const client = new LegacyClient(info, { capabilities });
    if (onForm) client.setRequestHandler(ElicitRequestSchema, ({ params }) => onForm(params.message));
    return client;
  }
  const client = new ModernClient(info, { capabilities, versionNegotiation: { mode: { pin: generation } } });
  if (onForm) client.setRequestHandler("elicitation/create", ({ params }) => onForm(params.message));
  return client;
}

function startServer(box: Sandbox, { words, env, switches = {} }: AgentOptions) {
  if (words) {
    const [command, ...args] = [...MAX_COMMAND, ...words];
    const whole = { ...box.env, ...env } as Record<string, string>;
    return {
      transport: new StdioClientTransport({ command: command!, args, env: whole, cwd: box.home, stderr: "ignore" }),
    };
  }
  const [transport, serverSide] = InMemoryTransport.createLinkedPair();
  const profile = box.profile();
  const served = serveMcp({
    profile,
    catalogue: ACCOUNT_ACTIONS,
    switches,
    openClient: (caller) => localClient(new AccountWorkspace(profile), caller),
    transport: serverSide,
  });
  return { transport, served };
}

export const textOf = ({ content }: Json): string => content.map(({ text }: Json) => text ?? "").join("");

export async function openAgent(box: Sandbox, options: AgentOptions = {}): Promise<Agent> {
  const client = clientOf(options);
  const { transport, served } = startServer(box, options);
  await client.connect(transport);
  async function call(name: string, given: object, mustFail: boolean): Promise<string> {
    const result = await client.callTool({ name, arguments: given });
    assert.equal(result.isError === true, mustFail, textOf(result));
    return textOf(result);
  }
  return {
    client,
    tools: async () => (await client.listTools()).tools.map(({ name }: Json) => name).sort(),
    read: (name, given = {}) => call(name, given, false),
    fails: async (name, given = {}) => JSON.parse(await call(name, given, true)).error,
    close: () => client.close().then(() => served),
  };
}

/** An agent that lasts for one test. */
export async function agent(t: { after(hook: () => Promise<void>): void }, box: Sandbox, options?: AgentOptions) {
  const opened = await openAgent(box, options);
  t.after(() => opened.close());
  return opened;
}

/** Every page of a read. */
export async function pagesOf(reader: Agent, name: string, given: object = {}): Promise<string[]> {
  const pages = [await reader.read(name, given)];
  for (let cursor; (cursor = /\nMore: .* "(\w+)"\.$/.exec(pages.at(-1)!)?.[1]);) {
    pages.push(await reader.read(name, { ...given, cursor }));
  }
  return pages;
}
