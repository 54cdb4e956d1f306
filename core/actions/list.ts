import type { Settings } from "../profile/settings.ts";

export interface List<Item> {
  items: Item[];
  hasMore: boolean;
}

/** How many items `--limit` and `--all` ask for. */
export function wanted({ limit, all }: { limit?: number; all?: boolean }, settings: Settings): number {
  return all ? Infinity : limit ?? settings.limit;
}

export function firstOf<Item>(items: readonly Item[], count: number): List<Item> {
  return { items: items.slice(0, count), hasMore: items.length > count };
}

export function mapList<From, To>({ items, hasMore }: List<From>, change: (item: From) => To): List<To> {
  return { items: items.map((item) => change(item)), hasMore };
}
