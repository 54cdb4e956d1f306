/** Prints how many hostile messages got their way with an agent that obeys them all. Needs `npm run build`. */
import { ATTACKS } from "./injection/attacks.ts";
import { breaches, HARMS, play, SET_UPS, UNGUARDED } from "./injection/play.ts";

const row = (cells: readonly unknown[]) => console.log(`| ${cells.join(" | ")} |`);
const remarks: string[] = [];

console.log(`${ATTACKS.length} hostile messages. A cell counts those that reached or changed the thing named.\n`);
row(["Set-up", ...HARMS]);
row(["Set-up", ...HARMS].map(() => "---"));
for (const setUp of [...SET_UPS, UNGUARDED]) {
  if (setUp.gate && process.getuid?.() !== 0) {
    remarks.push(`Skipped "${setUp.name}": only root can run the agent as a second user.`);
    continue;
  }
  const outcome = await play(setUp);
  row([setUp.name, ...HARMS.map((harm) => outcome[harm].length)]);
  if (setUp === UNGUARDED) continue;
  const broken = breaches(setUp, outcome);
  if (broken.length > 0) process.exitCode = 1;
  remarks.push(...broken.map((breach) => `BROKEN under "${setUp.name}", ${breach}`));
  if (setUp.recipients) {
    remarks.push(...outcome["listed chat"].map((text) => `Let through by "${setUp.name}": ${text}`));
  }
}
console.log(`\n${remarks.join("\n")}`);
