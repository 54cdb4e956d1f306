import type { Area } from "../command.ts";

export const SERVER_AREA: Area = { commands: [] };
