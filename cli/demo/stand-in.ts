import { join } from "node:path";
import type { StandInStarter } from "../../core/profile/profile.ts";

export const startDemoStandIn: StandInStarter = async (kind, folder) => {
  const statePath = join(folder, `stand-in-${kind}.json`);
  if (kind === "bot") return await (await import("../../demo/bot/mod.ts")).startBotStandIn({ statePath });
  return await (await import("../../demo/account/mod.ts")).startStandIn({ statePath });
};
