export type Environment = Record<string, string | undefined>;

/** The environment for any child process. Names on Windows come in any case. */
export function withoutTokens(env: Environment): Record<string, string> {
  const kept = Object.entries(env).filter(([name, value]) => value !== undefined && !/^MAX_(BOT_)?TOKEN$/i.test(name));
  return Object.fromEntries(kept) as Record<string, string>;
}
