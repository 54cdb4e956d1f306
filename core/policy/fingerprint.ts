import { createHash } from "node:crypto";
import { MaxError } from "../errors.ts";
import type { InputFile } from "../files.ts";
import type { StepPreview } from "./step.ts";

/** A file that can only be read to its end as the bytes that were hashed. */
export async function pinFile(file: InputFile): Promise<InputFile & { sha256: string }> {
  const first = createHash("sha256");
  for await (const chunk of file.stream()) first.update(chunk);
  const sha256 = first.digest("hex");
  async function* stream(): AsyncIterable<Uint8Array> {
    const again = createHash("sha256");
    // The last piece is held back until the hash agrees, so an upload of other bytes never completes.
    let held: Uint8Array | undefined;
    for await (const chunk of file.stream()) {
      if (held) yield held;
      again.update(held = new Uint8Array(chunk));
    }
    if (again.digest("hex") !== sha256) {
      throw new MaxError("confirmation_required", "A file changed after it was approved, so it was not sent.", {
        hint: "Repeat the call to ask again.",
      });
    }
    if (held) yield held;
  }
  return { name: file.name, size: file.size, sha256, stream };
}

/**
 * What a yes covers. `given` is the input as the caller wrote it, with pinned files. It stands in for `leavesAt`,
 * which a time such as `2h` moves with every repeat.
 */
export function fingerprint(action: string, given: Record<string, unknown>, steps: StepPreview[]): string {
  const input = Object.entries(given).filter(([, value]) => value !== undefined).sort(([a], [b]) => a < b ? -1 : 1);
  const plan = steps.map(({ leavesAt: _, ...rest }) => rest);
  return createHash("sha256").update(JSON.stringify([action, input, plan])).digest("hex");
}
