import type { Area } from "../command.ts";

export const DIAGNOSTICS_AREA: Area = { commands: [] };
