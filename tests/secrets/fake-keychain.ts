import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

/** `lossy` keeps 128 bytes and reports success; `broken` fails and echoes its input. */
export type KeychainMode = "working" | "locked" | "hanging" | "unavailable" | "lossy" | "broken";

export interface FakeKeychain {
  /** Puts the fake programs ahead of the real ones. */
  env: { PATH: string };
  setMode(mode: KeychainMode): void;
  items(): Record<string, string>;
  /** The arguments of each call. */
  calls(): string[];
  /** Everything that other processes could have seen: arguments and environments. */
  exposed(): string;
}

const FAKES = resolve("tests/secrets/fakes");

/** Fake `secret-tool`, `security` and `powershell.exe` that keep the documented limits of the real ones. */
export function fakeKeychain(folder: string, mode: KeychainMode = "working"): FakeKeychain {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(FAKES)) symlinkSync(join(FAKES, name), join(folder, name));
  const text = (name: string) => existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : "";
  const setMode = (next: KeychainMode) => writeFileSync(join(folder, "mode"), `${next}\n`);
  setMode(mode);
  return {
    env: { PATH: `${folder}${delimiter}${process.env.PATH}` },
    setMode,
    items() {
      const names = readdirSync(folder).filter((name) => name.startsWith("item-"));
      return Object.fromEntries(names.map((name) => [name.slice("item-".length), text(name)]));
    },
    calls: () => text("argv").split("\n").filter(Boolean),
    exposed: () => text("argv") + text("environment"),
  };
}
