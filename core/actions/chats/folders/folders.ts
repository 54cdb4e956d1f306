import { badInput, notFound } from "../../../errors.ts";
import type { InputOf } from "../../../input/fields.ts";
import type { FolderRecord } from "../../../model.ts";
import { deleteFolders, listFolders, saveFolder } from "../../../protocol/operations/folders.ts";
import { foldName } from "../../../text/names.ts";
import { onlyMatch } from "../../../view/match.ts";
import type { Write } from "../../action.ts";
import { type AccountContext, online } from "../../context.ts";
import { findChat } from "../../find.ts";
import type { List } from "../../list.ts";
import type { CREATE_INPUT, UPDATE_INPUT } from "./declarations.ts";

export interface Folder {
  id: string;
  title: string;
  chats: { id: string; title: string }[];
  /** It also takes chats by a rule of MAX's, such as "unread". */
  automatic?: true;
}

const ALL_CHATS = "all.chat.folder";

function chatsOf({ view }: AccountContext, ids: readonly string[] = []): Folder["chats"] {
  return ids.filter((id) => view.sees(id)).map((id) => ({ id, title: view.titleOf(id) }));
}

function toFolder(context: AccountContext, { id, title, chatIds, filters }: FolderRecord): Folder {
  return {
    id,
    title,
    chats: chatsOf(context, chatIds),
    automatic: id === ALL_CHATS || filters.length > 0 || undefined,
  };
}

async function readFolders(context: AccountContext): Promise<FolderRecord[]> {
  const link = online(context);
  return (await Promise.all([link.read(listFolders, undefined, context), link.syncChats(context)]))[0];
}

async function findFolder(context: AccountContext, typed: string): Promise<FolderRecord> {
  const all = await readFolders(context);
  const part = foldName(typed).trim();
  const byTitle = all.filter(({ title }) => part !== "" && foldName(title).includes(part));
  const folder = all.find(({ id }) => id === typed) ??
    onlyMatch(byTitle, "folders", ({ id, title }) => ({ id, title }));
  const hint = "`max chats folders list` shows the folders.";
  if (!folder) throw notFound("No folder has that in its title.", hint);
  if (folder.id === ALL_CHATS) throw badInput("The folder of all chats is MAX's own, and cannot be changed.", hint);
  return folder;
}

async function findChatIds(context: AccountContext, typed: readonly string[] = []): Promise<string[]> {
  const ids = new Set<string>();
  for (const one of typed) ids.add((await findChat(context, one)).id);
  return [...ids];
}

async function save(context: AccountContext, write: Write, summary: string, folder: FolderRecord, was?: string) {
  const chats = chatsOf(context, folder.chatIds).map(({ id, title }) => `${id} ${title}`).join("\n") || "none";
  const details = { ...was === undefined ? {} : { folder: was }, title: folder.title, chats };
  const [saved] = await write(
    [{ summary, slots: 0, details }],
    (permit) => online(context).write(permit, saveFolder, folder, context),
  );
  return toFolder(context, saved!);
}

export async function list(context: AccountContext): Promise<List<Folder>> {
  return { items: (await readFolders(context)).map((folder) => toFolder(context, folder)), hasMore: false };
}

export async function create(
  context: AccountContext,
  input: InputOf<typeof CREATE_INPUT>,
  write: Write,
): Promise<Folder> {
  const chatIds = await findChatIds(context, input.chat);
  const folder = { id: crypto.randomUUID(), title: input.title.trim(), chatIds, filters: [], options: [] };
  return await save(context, write, "Create a folder", folder);
}

/** MAX replaces the whole folder, so all that it holds goes back, also the chats that this caller cannot see. */
export async function update(
  context: AccountContext,
  input: InputOf<typeof UPDATE_INPUT>,
  write: Write,
): Promise<Folder> {
  const folder = await findFolder(context, input.folder);
  const held = folder.chatIds ?? [];
  const added = await findChatIds(context, input.add);
  // A chat that the account has lost can still be taken out by its id.
  const byId = input.remove?.filter((typed) => held.includes(typed) && context.view.sees(typed)) ?? [];
  const removed = [...byId, ...await findChatIds(context, input.remove?.filter((typed) => !byId.includes(typed)))];
  const absent = removed.find((id) => !held.includes(id));
  if (absent !== undefined) {
    throw notFound(
      `Chat ${absent} was not put in this folder.`,
      "`max chats folders list` shows what was.",
    );
  }
  const kept = (id: string) => !removed.includes(id);
  const changed = {
    ...folder,
    title: input.title?.trim() ?? folder.title,
    chatIds: folder.chatIds || added.length > 0 ? [...new Set([...held.filter(kept), ...added])] : undefined,
    favorites: folder.favorites?.filter(kept),
  };
  return await save(context, write, "Change a folder", changed, folder.title);
}

export async function remove(context: AccountContext, input: { folder: string }, write: Write): Promise<Folder> {
  const folder = await findFolder(context, input.folder);
  const step = { summary: "Delete a folder", slots: 0, details: { folder: folder.title, id: folder.id } };
  await write([step], (permit) => online(context).write(permit, deleteFolders, { folderIds: [folder.id] }, context));
  return toFolder(context, folder);
}
