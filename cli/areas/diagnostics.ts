import { PAGING } from "../../core/input/fields.ts";
import { type Area, command } from "../command.ts";

export const DIAGNOSTICS_AREA: Area = {
  commands: [
    command({
      name: "runs.list",
      summary: "List recorded runs, newest first; failed ones are always recorded",
      examples: ["runs list"],
      input: PAGING,
      load: async () => (await import("../commands/runs.ts")).listRuns,
    }),
    command({
      name: "runs.show",
      summary: "Show a recorded run and its requests",
      examples: ["runs show"],
      input: { run: { kind: "text", positional: true, about: "The run's id; the newest unless given" } },
      load: async () => (await import("../commands/runs.ts")).showRun,
    }),
  ],
};
