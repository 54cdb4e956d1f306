import { Chats } from "./chats.ts";
import { Coverage } from "./coverage.ts";
import { Messages } from "./messages.ts";
import { Meta } from "./meta.ts";
import { People } from "./people.ts";
import { MIGRATIONS } from "./schema.ts";
import { Database } from "./sqlite.ts";

export interface ArchiveOptions {
  /** Asked at each use, so that a changed setting takes effect in a running server. */
  keepDeleted?: () => boolean;
}

/** What one account or bot has seen, in one file that several processes may hold open. Every write is idempotent. */
export class Archive {
  readonly database: Database;
  readonly meta: Meta;
  readonly chats: Chats;
  readonly people: People;
  readonly coverage: Coverage;
  readonly messages: Messages;

  constructor(path: string, { keepDeleted = () => false }: ArchiveOptions = {}) {
    const database = this.database = new Database(path);
    database.migrate(MIGRATIONS);
    // A power cut may lose the last writes, together with their coverage, so they are fetched again.
    // The system caches the file as well, and reading a page again costs less than fresh memory for it.
    database.exec(`PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA cache_size = -400;
      PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 20000000`);
    this.meta = new Meta(database);
    this.chats = new Chats(database);
    this.people = new People(database);
    this.coverage = new Coverage(database);
    this.messages = new Messages(database, this.chats, this.coverage, keepDeleted);
  }

  /** Rises with each `store clear`, which tells a running connection that what it has checked is gone. */
  get erasures(): number {
    return this.meta.get<number>("erasures") ?? 0;
  }

  set erasures(count: number) {
    this.meta.set("erasures", count);
  }

  transaction<Result>(work: () => Result): Result {
    return this.database.transaction(work);
  }

  close(): void {
    this.database.close();
  }
}
