import { closeSync, existsSync, openSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { MaxError } from "../errors.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../profile/private-files.ts";
import { hasBuiltInDriver, loadDriver } from "./driver.ts";

export type SqlValue = SQLInputValue;

let Driver: typeof DatabaseSync | undefined;

const CHECK_MODES = "Check the owner and mode of the file and its folder.";
const DAMAGED = {
  fault: "damaged",
  problem: "is damaged",
  hint: "Run `max doctor` for the way to repair it.",
} as const;

/** By SQLite's fixed texts for its result codes, since Deno leaves the codes themselves out of some errors. */
const DISK_FAULTS = [
  { text: "database is locked", fault: "busy", problem: "is busy", hint: "Another program holds it. Try again." },
  { text: "attempt to write a readonly", fault: "access", problem: "is read-only", hint: CHECK_MODES },
  { text: "unable to open database", fault: "access", problem: "cannot be opened", hint: CHECK_MODES },
  { text: "disk I/O error", fault: "disk", problem: "cannot be read or written", hint: "Check the disk's free space." },
  { text: "database or disk is full", fault: "disk", problem: "has no room to grow", hint: "Free some disk space." },
  { text: "database disk image is malformed", ...DAMAGED },
  { text: "malformed database schema", ...DAMAGED },
  { text: "malformed JSON", ...DAMAGED },
  { text: "file is not a database", ...DAMAGED },
  { text: "vtable constructor failed", ...DAMAGED },
] as const;

type DiskFault = Omit<typeof DISK_FAULTS[number], "text">;

export class DatabaseError extends MaxError {
  readonly fault: DiskFault["fault"];

  constructor(path: string, { fault, problem, hint }: DiskFault) {
    super("configuration_error", `The database ${path} ${problem}.`, { hint });
    this.fault = fault;
  }
}

/** SQLite does not notice damage inside a value, and a syntax error would quote the value. */
export function readStored<Value>(json: string): Value {
  try {
    return JSON.parse(json);
  } catch {
    throw new DatabaseError("of this profile", DAMAGED);
  }
}

export interface DatabaseOptions {
  /** How long to wait for another process's write. */
  busyMs?: number;
}

/** A private SQLite file with cached statements, nested transactions and errors that name the next step. */
export class Database {
  readonly path: string;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  #depth = 0;

  constructor(path: string, { busyMs = 10_000 }: DatabaseOptions = {}) {
    this.path = path;
    // SQLite gives -wal and -shm the mode of the main file. Closing any descriptor of a file drops this process's
    // locks on it, so an existing one is not touched.
    if (!existsSync(path)) {
      makePrivateFolder(dirname(path));
      closeSync(openSync(path, "a", PRIVATE_FILE));
    }
    const Connection = Driver ??= loadDriver();
    this.#connection = this.#explained(() => new Connection(path));
    this.exec(`PRAGMA busy_timeout = ${busyMs}`);
  }

  exec(sql: string): void {
    this.#explained(() => this.#connection.exec(sql));
  }

  run(sql: string, ...values: SqlValue[]): { changes: number; rowId: number } {
    const { changes, lastInsertRowid } = this.#explained(() => this.statement(sql).run(...values));
    return { changes: Number(changes), rowId: Number(lastInsertRowid) };
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#explained(() => this.statement(sql).get(...values)) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#explained(() => this.statement(sql).all(...values)) as Row[];
  }

  /** Hands over rows one at a time, until `visit` returns false. */
  each<Row>(sql: string, values: SqlValue[], visit: (row: Row) => boolean): void {
    this.#explained(() => {
      for (const row of this.statement(sql).iterate(...values)) if (!visit(row as Row)) break;
    });
  }

  statement(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, statement = this.#connection.prepare(sql));
    return statement;
  }

  /** Takes the write lock at once, so that what `work` reads cannot change under it. An inner call joins the outer. */
  transaction<Result>(work: () => Result): Result {
    if (this.#depth > 0) return work();
    this.exec("BEGIN IMMEDIATE");
    this.#depth++;
    try {
      const result = this.#explained(work);
      this.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.#connection.isTransaction) this.exec("ROLLBACK");
      throw error;
    } finally {
      this.#depth--;
    }
  }

  get inTransaction(): boolean {
    return this.#depth > 0;
  }

  /** In bytes, with what is still in the log. */
  get size(): number {
    return this.get<{ size: number }>("SELECT page_count * page_size AS size FROM pragma_page_count, pragma_page_size")!
      .size;
  }

  /** Reads the whole file, and throws if it is damaged. */
  verify(): void {
    const { quick_check } = this.get<{ quick_check: string }>("PRAGMA quick_check(1)")!;
    if (quick_check !== "ok") throw new DatabaseError(this.path, DAMAGED);
  }

  /** The format version: the number of migrations applied. */
  get version(): number {
    return this.get<{ user_version: number }>("PRAGMA user_version")!.user_version;
  }

  /** Applies the missing migrations, which are only ever appended. A file from a newer `max` is refused untouched. */
  migrate(migrations: readonly string[]): void {
    const version = this.version;
    if (version === migrations.length) return;
    if (version > migrations.length) {
      this.close();
      throw new MaxError("configuration_error", `${this.path} was written by a newer version of max.`, {
        hint: "Upgrade max. The file was not changed.",
      });
    }
    this.#useWriteAheadLog();
    this.transaction(() => {
      for (const migration of migrations.slice(this.version)) this.exec(migration);
      this.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  close(): void {
    if (!hasBuiltInDriver()) this.#emptyLog();
    this.#statements.clear();
    this.#connection.close();
  }

  /** The driver for older Nodes leaves the log behind, so the file alone would lack what was written last. */
  #emptyLog(): void {
    try {
      // A lock file, or a reader, has nothing of its own in there.
      if (this.#statements.size === 0 || !this.get("SELECT 1 WHERE total_changes() > 0")) return;
      this.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
    } catch (error) {
      // Nothing is lost: it all stays in the log.
      if (!(error instanceof DatabaseError)) throw error;
    }
  }

  /** Changing the journal mode ignores the busy timeout, and first commands do start side by side. */
  #useWriteAheadLog(): void {
    for (let tries = 1;; tries++) {
      try {
        return this.exec("PRAGMA journal_mode = WAL");
      } catch (error) {
        if (!(error instanceof DatabaseError && error.fault === "busy") || tries === 500) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 20);
      }
    }
  }

  #explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      const fault = DISK_FAULTS.find(({ text }) => !(error instanceof MaxError) && String(error).includes(text));
      throw fault ? new DatabaseError(this.path, fault) : error;
    }
  }
}
