import { type Database, readStored } from "./sqlite.ts";
import { addStretch, type Stretch } from "./stretches.ts";

/** Which stretches of each chat the archive holds whole. */
export class Coverage {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Separate stretches, oldest first. */
  of(chatId: string): Stretch[] {
    const row = this.#database.get<{ stretches: string }>("SELECT stretches FROM coverage WHERE chat = ?", chatId);
    return row ? readStored(row.stretches) : [];
  }

  /** By chat id. */
  all(): Record<string, Stretch[] | undefined> {
    const sql = "SELECT json_group_object(chat, json(stretches)) AS chats FROM coverage";
    return readStored(this.#database.get<{ chats: string }>(sql)!.chats);
  }

  /** Over the chats that the account is in: how many there are, how many have a hole in `period`, and the last activity. */
  summary(
    { from, to }: Stretch,
    except: readonly string[],
  ): { chats: number; withHoles: number; latest: number | null } {
    // As `holesOf` would, but without bringing thousands of chats out of the database for each search.
    return this.#database.get(
      `SELECT count(*) AS chats, max(active) AS latest, count(*) FILTER (
         WHERE (whole_until >= active) IS NOT 1
           AND min(?2, coalesce(active, stretches ->> '$[#-1].to', ?2)) >= ?1 AND NOT EXISTS (
           SELECT 1 FROM json_each(stretches)
           WHERE value ->> 'from' <= ?1 AND value ->> 'to' >= min(?2, coalesce(active, stretches ->> '$[#-1].to'))
         )
       ) AS withHoles
       FROM chats LEFT JOIN coverage ON chat = chats.id WHERE present AND chats.id NOT IN (SELECT value FROM json_each(?3))`,
      from,
      to,
      JSON.stringify(except),
    )!;
  }

  add(chatId: string, stretch: Stretch): void {
    if (stretch.from > stretch.to) return;
    this.#database.transaction(() => {
      this.#database.run(
        `INSERT INTO coverage (chat, stretches) VALUES (?, ?)
         ON CONFLICT (chat) DO UPDATE SET stretches = excluded.stretches`,
        chatId,
        JSON.stringify(addStretch(this.of(chatId), stretch)),
      );
    });
  }

  /** A chat that was whole up to its last activity stays whole with the message that comes next. */
  extend(chatId: string, lastActivity: number | undefined, time: number): void {
    const end = this.of(chatId).at(-1)?.to;
    if (end !== undefined && end >= (lastActivity ?? Infinity)) this.add(chatId, { from: end, to: time });
  }

  /**
   * For a chat that turns out to have messages we missed. The connection may have broken between two pushes of one
   * millisecond, so the last one held is no longer vouched for.
   */
  doubtEnd(chatId: string): void {
    const stretches = this.of(chatId);
    const last = stretches.pop();
    if (!last) return;
    const shortened = JSON.stringify(addStretch(stretches, { ...last, to: last.to - 1 }));
    this.#database.run("UPDATE coverage SET stretches = ? WHERE chat = ?", shortened, chatId);
  }

  /** When the chat was last compared with MAX's (`to`), and how far back edits and deletions were repaired (`from`). */
  rechecked(chatId: string): Stretch | undefined {
    const row = this.#database.get<{ rechecked: string | null }>(
      "SELECT rechecked FROM coverage WHERE chat = ?",
      chatId,
    );
    return readStored(row?.rechecked ?? "null") ?? undefined;
  }

  setRechecked(chatId: string, stretch: Stretch): void {
    this.#database.run("UPDATE coverage SET rechecked = ? WHERE chat = ?", JSON.stringify(stretch), chatId);
  }
}
