import { withoutCodes } from "../../core/store/mask.ts";
import type { View } from "../../core/view/view.ts";

/** Hides one-time codes from an agent in what is not a message, and so does not pass through the view. */
export function masked<Value>({ masksCodes }: View, value: Value): Value {
  return masksCodes ? withoutCodes({ text: "", attachments: [], value }).value : value;
}
