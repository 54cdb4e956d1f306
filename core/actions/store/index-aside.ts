import { withoutTokens } from "../../profile/environment.ts";
import type { Archive } from "../../store/archive.ts";
import { indexBacklog } from "../../store/search/indexer.ts";
import type { ArchiveContext } from "../context.ts";

/** A search indexes this many itself, in less time than a process takes to start. */
const SMALL_BACKLOG = 2000;

const running = new WeakMap<Archive, Promise<void>>();

/**
 * Has a child process bring the search index up to date, so that a server's thread stays free. It never fails: what
 * the child leaves undone, the next search does, and reports why if it cannot.
 */
export function indexAside({ archive, profile }: Pick<ArchiveContext, "archive" | "profile">): Promise<void> {
  let run = running.get(archive);
  if (!run && indexBacklog(archive) > SMALL_BACKLOG) {
    running.set(archive, run = runIndexer(profile).finally(() => running.delete(archive)));
  }
  return run ?? Promise.resolve();
}

async function runIndexer({ name, kind, env }: ArchiveContext["profile"]): Promise<void> {
  const [{ spawn }, { selfCommand }] = await Promise.all([import("node:child_process"), import("../../runtime.ts")]);
  const { command, args } = selfCommand([name, "store", "index", ...kind === "bot" ? ["--bot"] : []]);
  const child = spawn(command, args, { env: withoutTokens(env), stdio: "ignore", windowsHide: true });
  await new Promise((resolve) => child.once("exit", resolve).once("error", resolve));
}
