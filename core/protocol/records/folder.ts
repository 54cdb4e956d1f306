import type { FolderRecord } from "../../model.ts";
import { asFields, asId, asList, asString, optionalList, present, required } from "../values.ts";

export function readFolder(value: unknown): FolderRecord {
  const raw = required(asFields(value), "a folder");
  return present({
    id: required(asString(raw.id), "a folder's id"),
    title: asString(raw.title) ?? "",
    chatIds: asList(raw.include, asId),
    favorites: asList(raw.favorites, asId),
    // Opaque: they go back to MAX as they came.
    filters: optionalList(raw.filters, "a folder's `filters`") as number[],
    options: optionalList(raw.options, "a folder's `options`") as number[],
  });
}
