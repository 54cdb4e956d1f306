import type { Area } from "../command.ts";

export const COMPLETION_AREA: Area = { commands: [] };
