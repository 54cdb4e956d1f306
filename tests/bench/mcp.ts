/** What an agent pays for MCP: the wait for the tool list, its size, and the bytes around each message. */
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { generateWorld } from "../../demo/account/mod.ts";
import { openAgent } from "../mcp/agent.ts";
import { openSandbox, type Sandbox } from "../support/sandbox.ts";

export interface McpFigures {
  /** The median from spawn to the answer to `tools/list`. */
  startMs: number;
  toolListBytes: number;
  /** Beyond the text, on a page of a group with ten people. */
  bytesPerMessage: number;
}

const TEXT = "привет";
const PAGE = 100;

async function start(box: Sandbox): Promise<{ ms: number; bytes: number }> {
  const began = performance.now();
  const child = box.spawn(["mcp"]);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bench", version: "1" } };
  send({ id: 1, method: "initialize", params });
  await answers.next();
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/list" });
  const { value } = await answers.next();
  const ms = performance.now() - began;
  child.stdin.end();
  await once(child, "close");
  return { ms, bytes: Buffer.byteLength(value) };
}

export async function benchMcp({ runs = 21, seed = 1 } = {}): Promise<McpFigures> {
  const world = generateWorld({ seed, chats: 1, messages: 2000, texts: [TEXT] });
  const box = await openSandbox({ world });
  try {
    const starts = [];
    while (starts.length < runs) starts.push(await start(box));
    const { ms, bytes } = starts.sort((a, b) => a.ms - b.ms)[runs >> 1]!;
    const reader = await openAgent(box, { words: ["mcp"] });
    const page = await reader.read("messages_list", { chat: Object.keys(world.chats).at(-1), limit: PAGE });
    await reader.close();
    return {
      startMs: ms,
      toolListBytes: bytes,
      bytesPerMessage: Buffer.byteLength(page) / PAGE - Buffer.byteLength(TEXT),
    };
  } finally {
    await box.close();
  }
}
