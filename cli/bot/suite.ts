import type { Suite } from "../command.ts";
import { ACCOUNT_SUITE } from "../suites.ts";

export const BOT_SUITE: Suite = { ...ACCOUNT_SUITE, kind: "bot", prefix: ["bot"], areas: [] };
