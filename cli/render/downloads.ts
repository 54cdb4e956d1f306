import type { SavedAttachment } from "../../core/actions/attachments/attachments.ts";
import type { ATTACHMENT_ACTIONS } from "../../core/actions/attachments/declarations.ts";
import type { OpenedAttachment } from "../../core/actions/attachments/open.ts";
import type { List } from "../../core/actions/list.ts";
import type { Renderers } from "../command.ts";
import { countText, sizeText } from "../terminal/format.ts";
import { block, dim, line } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";
import { attachmentLines } from "./attachment.ts";

/** Only the paths go to stdout, so that a script can take them. */
const savedFiles: Renderer<List<SavedAttachment>> = ({ items }, out) => {
  out.print(items.map(({ path }) => line`${path}`));
  out.note(`Saved ${countText(items.length, "file")}, ${sizeText(items.reduce((sum, { size }) => sum + size, 0))}.`);
};

const openedAttachment: Renderer<OpenedAttachment> = ({ attachment, text, image, number, count }, out) => {
  out.print([
    ...block(attachmentLines(attachment), "", out.width),
    ...text ? block(text.trimEnd(), dim("│ "), out.width) : [],
  ]);
  if (image) out.note("A picture cannot be shown here. Save it with `max messages download`.");
  if (count > 1) out.note(`This is attachment ${number} of ${count}. Choose another with --number.`);
};

export const renderers: Renderers<typeof ATTACHMENT_ACTIONS> = {
  "messages.download": savedFiles,
  "messages.attachment": openedAttachment,
};
