import type { FolderRecord } from "../../model.ts";
import { nothing, reading, writing } from "../operation.ts";
import { wrappedId } from "../pack.ts";
import { readFolder } from "../records/folder.ts";
import { asList, asString, mainList } from "../values.ts";

export const listFolders = reading({
  opcode: 272,
  summary: "The chat folders, in their order",
  confidence: "measured",
  source: "max-cli",
  request: (_: void) => ({ folderSync: 0 }),
  answer(answer): FolderRecord[] {
    const order = asList(answer.foldersOrder, asString) ?? [];
    const place = ({ id }: FolderRecord) => order.includes(id) ? order.indexOf(id) : order.length;
    return mainList(answer, "folders").map(readFolder).sort((a, b) => place(a) - place(b));
  },
});

/** Replaces the whole folder: whatever is not sent back is lost. A new folder takes a fresh UUID. */
export const saveFolder = writing({
  opcode: 274,
  summary: "Create or replace a folder",
  confidence: "measured",
  source: "max-cli",
  request: ({ id, title, chatIds, filters, options, favorites }: FolderRecord) => ({
    id,
    title,
    include: chatIds?.map(wrappedId),
    filters,
    options,
    favorites: favorites?.map(wrappedId),
  }),
  answer: (answer, sent) => answer.folder ? readFolder(answer.folder) : sent,
});

export const deleteFolders = writing({
  opcode: 276,
  summary: "Delete folders; their chats stay",
  confidence: "measured on JSON",
  source: "max-cli",
  request: ({ folderIds }: { folderIds: string[] }) => ({ folderIds }),
  answer: nothing,
});
