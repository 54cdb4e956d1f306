/** Writes the generated pages. With --check it writes nothing, and fails when one is out of date. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { commandsPage } from "./docs/commands.ts";
import { protocolPage } from "./docs/protocol.ts";

const pages = { "docs/commands.md": await commandsPage(), "docs/protocol.md": protocolPage() };

for (const [path, text] of Object.entries(pages)) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date. Run: npm run docs`);
    process.exitCode = 1;
  }
}
