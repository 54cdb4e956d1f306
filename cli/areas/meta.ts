import { type Area, command } from "../command.ts";

export const META_AREA: Area = {
  commands: [
    command({
      name: "commands",
      summary: "List every command, and which of them write",
      examples: ["commands --json"],
      input: {},
      openToAgents: true,
      load: async () => (await import("../commands/commands.ts")).listCommands,
    }),
    command({
      name: "reset",
      summary: "Start the demo afresh",
      examples: ["demo reset"],
      input: {},
      openToAgents: true,
      unlisted: true,
      load: async () => (await import("../demo/reset.ts")).resetDemo,
    }),
  ],
};
