/** What an agent pays for MCP: the wait for the tool list, its size, and the bytes around each message. */
import { Buffer } from "node:buffer";
import { createInterface } from "node:readline";
import { generateWorld } from "../../demo/account/mod.ts";
import { openAgent } from "../mcp/agent.ts";
import { openSandbox, type Sandbox, until } from "../support/sandbox.ts";
import { atMost, besideBare, type Options, overBare } from "./measure.ts";

const TEXT = "привет";
const PAGE = 100;

async function listTools(child: ReturnType<Sandbox["spawn"]>): Promise<string> {
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bench", version: "1" } };
  send({ id: 1, method: "initialize", params });
  await answers.next();
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/list" });
  return (await answers.next()).value;
}

export async function* mcp({ seed, latencyMs }: Options) {
  const world = generateWorld({ seed, chats: 1, messages: 2000, texts: [TEXT] });
  const box = await openSandbox({ world, latencyMs });
  try {
    let child: ReturnType<Sandbox["spawn"]>;
    let tools = "";
    const start = async () => tools = await listTools(child = box.spawn(["mcp"]));
    const stop = () => until(() => child.stdin.end() && child.exitCode !== null);
    const [ms, _stopping, bareMs] = await besideBare(box, [start, stop]);
    yield overBare("spawn to tools/list", ms, bareMs, 4);
    yield atMost("default tools/list", Buffer.byteLength(tools), 6000, " bytes");

    const reader = await openAgent(box, { words: ["mcp"] });
    const page = await reader.read("messages_list", { chat: Object.keys(world.chats).at(-1), limit: PAGE });
    await reader.close();
    yield atMost("overhead per message read", Buffer.byteLength(page) / PAGE - Buffer.byteLength(TEXT), 60, " bytes");
  } finally {
    await box.close();
  }
}
