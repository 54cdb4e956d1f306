import * as shared from "../../../core/actions/store/declarations.ts";
import { readAction, reworded } from "../context.ts";

const store = () => import("./store.ts");

export const STORE_ACTIONS = [
  readAction({
    name: "messages.search",
    summary: "Search the messages held on this machine, newest first",
    examples: ["bot messages search багет"],
    input: shared.SEARCH_INPUT,
    needs: "archive",
    tool: "read",
    check: shared.checkPeriod,
    load: async () => (await store()).search,
  }),
  readAction({
    name: "store.fetch",
    summary: "Fetch history into the archive; run again to go on",
    examples: ["bot store fetch -70801000000101", "bot store fetch --all --since-time 90d"],
    input: reworded(shared.FETCH_INPUT, { all: "Every chat that the bot has seen", pause: "A wait between pages" }),
    check: shared.checkScope,
    load: async () => (await store()).fetchHistory,
  }),
  readAction({
    name: "store.export",
    summary: "Write what the archive holds as JSONL or Markdown",
    examples: ["bot store export --all", "bot store export --all --format markdown --split --output export"],
    input: reworded(shared.EXPORT_INPUT),
    connectsFor: "withFiles",
    savesFiles: true,
    check: shared.checkScope,
    load: async () => (await store()).exportHistory,
  }),
] as const;
