import { systemCode } from "../../errors.ts";
import { type Environment, withoutTokens } from "../environment.ts";
import { keychainError, NoKeychain } from "./keychain.ts";

export interface ProgramResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

interface ProgramOptions {
  env: Environment;
  /** The only way by which a token reaches a program. */
  input?: string;
  deadlineMs?: number;
}

/** Runs a keychain's program, which may wait for ever on an unlock dialog that nobody sees. */
export async function runProgram(
  program: string,
  args: string[],
  { env, input = "", deadlineMs = 3000 }: ProgramOptions,
): Promise<ProgramResult> {
  const { spawn } = await import("node:child_process");
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { env: withoutTokens(env), windowsHide: true });
    const deadline = setTimeout(() => {
      child.kill("SIGKILL");
      // A helper that the program started can hold these pipes, and with them this process.
      child.stdout.destroy();
      child.stderr.destroy();
      reject(keychainError(`is unreachable or locked: it gave no answer in ${deadlineMs / 1000} s`));
    }, deadlineMs);
    child.on("error", (error) => {
      clearTimeout(deadline);
      const code = systemCode(error);
      reject(code === "ENOENT" ? new NoKeychain(`${program} is not installed`) : keychainError(`failed: ${code}`));
    });
    if (child.pid === undefined) return;

    const output = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => output.stdout += text);
    child.stderr.setEncoding("utf8").on("data", (text) => output.stderr += text);
    child.on("close", (status) => {
      clearTimeout(deadline);
      resolve({ status, ...output });
    });
    // A program that ends without reading says why in its status.
    child.stdin.on("error", () => {}).end(input);
  });
}
