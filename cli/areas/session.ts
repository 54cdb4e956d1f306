import type { Area } from "../command.ts";

export const SESSION_AREA: Area = { commands: [] };
