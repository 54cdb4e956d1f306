import { type Area, command } from "../command.ts";

export const COMPLETE_INPUT = {
  shell: {
    kind: "choice",
    choices: ["bash", "zsh", "fish", "powershell"],
    about: "Your shell",
    positional: true,
    required: true,
  },
} as const;

export const COMPLETION_AREA: Area = {
  commands: [
    command({
      name: "complete",
      summary: "Print the script that makes Tab complete commands, chats and people",
      examples: ["complete bash", "complete fish"],
      input: COMPLETE_INPUT,
      openToAgents: true,
      load: async () => (await import("../completion/scripts.ts")).printScript,
    }),
  ],
};
