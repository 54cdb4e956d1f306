import type { Area } from "../command.ts";

export const META_AREA: Area = { commands: [] };
