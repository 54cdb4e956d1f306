import type { FOLDER_ACTIONS } from "../../core/actions/chats/folders/declarations.ts";
import type { Folder } from "../../core/actions/chats/folders/folders.ts";
import type { Renderers } from "../command.ts";
import { bold, dim, green, join, type Line, line, truncate } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";

function folderLines({ id, title, chats, automatic }: Folder, width: number, verb?: string): Line[] {
  return [
    join([verb && line`${green(verb)}:`, bold(title), automatic && "(automatic)", dim(id)]),
    ...chats.map((chat) => line`  ${chat.title} ${dim(chat.id)}`),
  ].map((row) => truncate(row, width));
}

function done(verb: string): Renderer<Folder> {
  return (folder, out) => out.print(folderLines(folder, out.width, verb));
}

export const folderRenderers: Renderers<typeof FOLDER_ACTIONS> = {
  "chats.folders.list": ({ items }, out) =>
    items.length === 0 ? out.note("No folders.") : out.print(items.flatMap((folder) => folderLines(folder, out.width))),
  "chats.folders.create": done("Created"),
  "chats.folders.update": done("Updated"),
  "chats.folders.delete": (folder, out) => done("Deleted, leaving its chats")({ ...folder, chats: [] }, out),
};
