import { API_ACTIONS } from "../../../bot/actions/api/declarations.ts";
import { cleanJson } from "../../../core/text/clean.ts";
import type { Renderer } from "../../terminal/output.ts";

/** Indented JSON that still parses back to what MAX sent. */
const indented: Renderer<unknown> = (answer, out) => {
  const harmless = (string: string) => cleanJson(JSON.parse(string));
  out.printVerbatim(`${JSON.stringify(answer, null, 2).replace(/"(?:[^"\\]|\\.)*"/g, harmless)}\n`);
};

export const renderers = Object.fromEntries(API_ACTIONS.map(({ name }) => [name, indented]));
