import type { Area } from "../command.ts";

export const POLICY_AREA: Area = { commands: [] };
