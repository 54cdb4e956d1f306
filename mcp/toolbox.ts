/** The tools that one agent has, and the road from a tool's arguments to an action and back to text. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Action } from "../core/actions/action.ts";
import { type CallOptions, type CallParameters, type Client, withParameters } from "../core/actions/client.ts";
import { checkNames } from "../core/input/check.ts";
import type { Caller } from "../core/policy/caller.ts";
import { hiddenFrom } from "../core/policy/chat-lists.ts";
import { agentWith, type Switches } from "../core/policy/switches.ts";
import type { ProfileData } from "../core/profile/data.ts";
import type { Profile } from "../core/profile/profile.ts";
import { TOOL_GROUPS } from "../core/profile/settings.ts";
import { Pages } from "./pages.ts";
import { permits, toolFields, toolName } from "./tools.ts";

export interface ToolboxOptions {
  profile: Profile;
  catalogue: readonly Action[];
  switches: Switches;
  /** Called at the first call, so that the handshake waits for nothing. */
  openClient(caller: Caller): Client | Promise<Client>;
}

const textResult = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });

export class Toolbox {
  readonly #options: ToolboxOptions;
  readonly #caller: Caller;
  readonly #data: ProfileData;
  #pages = { rules: "", held: new Pages() };
  #client: Promise<Client> | undefined;

  constructor(options: ToolboxOptions, data: ProfileData) {
    this.#options = options;
    this.#data = data;
    const { profile, catalogue, switches } = options;
    // Behind a gate the settings are the owner's, and the gate applies them.
    this.#caller = agentWith(
      catalogue,
      switches,
      profile.env.MAX_GATE ? [...TOOL_GROUPS] : profile.settings().mcpTools,
    );
  }

  /** By tool name: what was switched on at the start, as far as it is still permitted. */
  async offered(): Promise<Map<string, Action>> {
    const permitted = await this.#permitted();
    const open = this.#options.catalogue.filter((action) =>
      this.#caller.actions!.includes(action.name) && permitted(action)
    );
    return new Map(open.map((action) => [toolName(action), action]));
  }

  async #permitted(): Promise<(action: Action) => boolean> {
    const { profile, catalogue, switches } = this.#options;
    if (profile.env.MAX_GATE) {
      const { gateActions } = await import("../core/serve/control.ts");
      // With the gate closed the read tools stay, and each says what is wrong.
      const open = await gateActions(profile.env.MAX_GATE).catch(() => undefined);
      return (action) => open?.includes(action.name) ?? action.effect === "read";
    }
    const settings = profile.settings();
    const { actions } = agentWith(catalogue, switches, settings.mcpTools);
    return (action) => actions!.includes(action.name) && permits(settings, action);
  }

  /** The action's own result. */
  async call(action: Action, given: CallParameters, options: CallOptions): Promise<unknown> {
    const { profile, openClient } = this.#options;
    // Where a tool cannot be asked for this flag, its switch is the owner's leave.
    const parameters = action.input.allowDangerous?.noTool ? { ...given, allowDangerous: true } : given;
    this.#client ??= Promise.resolve(openClient(this.#caller)).catch((error) => {
      this.#client = undefined;
      throw error;
    });
    const client = await this.#client;
    const rule = () => ({ ownFolders: profile.ownFolders });
    return await withParameters(action.input, parameters, rule, (opened) => client.call(action.name, opened, options));
  }

  async use(action: Action, toolArguments: CallParameters, options: CallOptions): Promise<CallToolResult> {
    const { cursor, ...given } = toolArguments;
    checkNames(toolFields(action), action.effect === "read" ? given : toolArguments);
    const call = (parameters: CallParameters) => this.call(action, parameters, options);
    const pages = this.#currentPages();
    if (cursor) return textResult(await pages.following(action, cursor, call));
    const result = await call(given);
    const { image, ...caption } = (result ?? {}) as { image?: { mediaType: string; base64: string } };
    if (!image) return textResult(pages.first(action, given, result));
    const { content } = textResult(pages.first(action, given, caption));
    return { content: [...content, { type: "image", mimeType: image.mediaType, data: image.base64 }] };
  }

  /** Cursors hold what was read, so they end when what is hidden or masked changes. */
  #currentPages(): Pages {
    const { profile } = this.#data;
    // What came through a gate is on the agent's side already.
    if (profile.env.MAX_GATE) return this.#pages.held;
    const rules = JSON.stringify([hiddenFrom(this.#caller, this.#data.facts), profile.settings().maskCodes]);
    if (rules !== this.#pages.rules) this.#pages = { rules, held: new Pages() };
    return this.#pages.held;
  }

  async close(): Promise<void> {
    await (await this.#client?.catch(() => undefined))?.close();
  }
}
