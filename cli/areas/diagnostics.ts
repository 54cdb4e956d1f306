import { PAGING } from "../../core/input/fields.ts";
import { type Area, command } from "../command.ts";

export const DOCTOR_INPUT = {
  online: { kind: "flag", about: "Also log in, make one read of each kind and check the shape of each answer" },
} as const;

export const REPORT_INPUT = {
  ...DOCTOR_INPUT,
  output: { kind: "text", about: "The folder or new file to write" },
} as const;

export const DIAGNOSTICS_AREA: Area = {
  commands: [
    command({
      name: "doctor",
      summary: "Check the token, settings, files, archive and server, with a fix for each finding",
      examples: ["doctor", "doctor --online"],
      input: DOCTOR_INPUT,
      openToAgents: true,
      load: async () => (await import("../commands/doctor.ts")).doctor,
    }),
    command({
      name: "doctor.report.create",
      summary: "Write a report for a public issue, with no texts, names, phones, paths or ids",
      examples: ["doctor report create", "doctor report create --online"],
      input: REPORT_INPUT,
      load: async () => (await import("../commands/report.ts")).createReport,
    }),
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
