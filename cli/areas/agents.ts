import type { Area } from "../command.ts";

export const AGENTS_AREA: Area = { commands: [] };
