import type { DryRun } from "../../core/actions/client.ts";
import { planLines } from "../../core/policy/plan-text.ts";
import type { StepPreview } from "../../core/policy/step.ts";
import { block, bold, dim, type Line, line, wrap } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";

/** The words of an MCP form, wrapped so that no foreign text can begin a row. */
export function planRows(steps: readonly StepPreview[], width: number): Line[] {
  return planLines(steps).flatMap((text, index) => {
    if (text.startsWith("│ ")) return block(text.slice(2), dim("│ "), width);
    const [first, ...more] = wrap(index === 0 ? bold(text) : text, width - 2);
    return [first!, ...more.map((row) => line`${dim("│ ")}${row}`)];
  });
}

export const dryRun: Renderer<DryRun> = ({ steps }, out) => {
  out.print(planRows(steps, out.width));
  out.note(steps.length === 0 ? "There is nothing to do." : "A dry run: the checks pass, and nothing was done.");
};
