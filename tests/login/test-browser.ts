import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const noChromium = spawnSync("sh", ["-c", "command -v chromium"]).status !== 0 && "Chromium is not installed";

/** No name resolves, so only loopback pages load. */
export const HEADLESS_CHROMIUM = `exec chromium --headless --disable-gpu --no-proxy-server \
  --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1" ${process.getuid?.() === 0 ? "--no-sandbox" : ""} "$@"`;

/** A browser that answers each call with the next of these results, and ends when it has no more or is told to. */
export function scriptedBrowser(results: object[]): string {
  return `for result in ${results.map((result) => `'${JSON.stringify(result)}'`).join(" ")}; do
  read -r -d "" call <&3 && [[ $call =~ \\"id\\":([0-9]+) && $call != *Browser.close* ]] || exit
  printf '{"id":%s,"result":%s}\\0' "\${BASH_REMATCH[1]}" "$result" >&4
done`;
}

export interface TestBrowser {
  env: { MAX_BROWSER: string; TMPDIR: string };
  /** The arguments and environment it was started with, once it has been. */
  launch(): string | undefined;
  profiles(): string[];
}

export function testBrowser(folder: string, script: string): TestBrowser {
  const [program, record, temporary] = [join(folder, "browser"), join(folder, "launch"), join(folder, "t")];
  mkdirSync(temporary, { recursive: true });
  const recordLaunch = `{ echo "$*"; env; } >"${record}.new"; mv "${record}.new" "${record}"`;
  writeFileSync(program, `#!/bin/bash\necho session >"\${1#*=}/Local Storage"\n${recordLaunch}\n${script}\n`, {
    mode: 0o755,
  });
  return {
    env: { MAX_BROWSER: program, TMPDIR: temporary },
    launch: () => existsSync(record) ? readFileSync(record, "utf8") : undefined,
    profiles: () => readdirSync(temporary).filter((name) => name.startsWith("max-login-")),
  };
}
