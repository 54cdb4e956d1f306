import { PAGING } from "../../core/input/fields.ts";
import { SWITCH_FIELDS } from "../../core/policy/switches.ts";
import { type Area, command } from "../command.ts";

export const SERVE_INPUT = {
  idle: { kind: "duration", about: "Leave after this long without a call" },
  background: {
    kind: "flag",
    about: "Run as when a command starts it: connect on demand, and leave after 15 idle minutes",
  },
} as const;

export const GATE_INPUT = {
  socket: { kind: "text", about: "Path of the socket to make", required: true },
  group: { kind: "text", about: "The OS group that may use it" },
  ...SWITCH_FIELDS,
} as const;

const commands = () => import("../commands/server.ts");

export const SERVER_AREA: Area = {
  commands: [
    command({
      name: "serve",
      summary: "Hold the connection for other commands and programs, until stopped",
      examples: ["serve", "serve --idle 2h"],
      input: SERVE_INPUT,
      load: async () => (await import("../commands/serve.ts")).runServer,
    }),
    command({
      name: "server.status",
      summary: "Say whether the background server runs, and where its socket is",
      examples: ["server status"],
      input: {},
      load: async () => (await commands()).showStatus,
    }),
    command({
      name: "server.stop",
      summary: "Stop the background server",
      examples: ["server stop"],
      input: {},
      load: async () => (await commands()).stop,
    }),
    command({
      name: "server.logs",
      summary: "Show when the server started, connected and stopped",
      examples: ["server logs --limit 5"],
      input: PAGING,
      load: async () => (await commands()).showLogs,
    }),
    command({
      name: "gate",
      summary: "Serve this profile to an agent that runs as another user or in a container",
      examples: [
        "gate --socket /srv/max/gate.sock --group max-agents",
        "gate --socket /srv/max/gate.sock --allow-send --confirm-send",
      ],
      input: GATE_INPUT,
      load: async () => (await import("../commands/gate.ts")).runGate,
    }),
  ],
};
