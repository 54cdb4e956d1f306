import type { Environment } from "../environment.ts";
import { failedError, type Keychain, keychainError, NoKeychain, SERVICE } from "./keychain.ts";
import { runProgram } from "./program.ts";

const ERROR_NOT_FOUND = "1168";
const ERROR_NO_SUCH_LOGON_SESSION = "1312";

/**
 * Constant, because argv shows it. It reads `verb target secret` from stdin, the last two in base64, and answers
 * `ok secret`, `error <Win32 code>` or `constrained`. Type 1 is a generic credential; Persist 2 keeps it from roaming.
 */
const SCRIPT = `
$ErrorActionPreference = 'Stop'
if ($ExecutionContext.SessionState.LanguageMode -ne 'FullLanguage') { 'constrained'; exit }
Add-Type -TypeDefinition @'
using System;
using System.Runtime.InteropServices;
public static class Vault {
  [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)]
  struct Credential {
    public int Flags, Type; public string TargetName, Comment; public long LastWritten;
    public int BlobSize; public IntPtr Blob; public int Persist, AttributeCount; public IntPtr Attributes;
    public string TargetAlias, UserName;
  }
  [DllImport("advapi32", CharSet = CharSet.Unicode, SetLastError = true)]
  static extern bool CredWriteW(ref Credential credential, int flags);
  [DllImport("advapi32", CharSet = CharSet.Unicode, SetLastError = true)]
  static extern bool CredReadW(string target, int type, int flags, out IntPtr credential);
  [DllImport("advapi32", CharSet = CharSet.Unicode, SetLastError = true)]
  static extern bool CredDeleteW(string target, int type, int flags);
  static string Outcome(bool ok) { return ok ? "ok" : "error " + Marshal.GetLastWin32Error(); }
  public static string Run(string line) {
    string[] words = line.Split(' ');
    string target = System.Text.Encoding.UTF8.GetString(Convert.FromBase64String(words[1]));
    if (words[0] == "remove") return Outcome(CredDeleteW(target, 1, 0));
    if (words[0] == "write") {
      byte[] secret = Convert.FromBase64String(words[2]);
      Credential made = new Credential { Type = 1, TargetName = target, UserName = target, Persist = 2,
        BlobSize = secret.Length, Blob = Marshal.AllocHGlobal(secret.Length) };
      Marshal.Copy(secret, 0, made.Blob, secret.Length);
      return Outcome(CredWriteW(ref made, 0));
    }
    IntPtr address;
    if (!CredReadW(target, 1, 0, out address)) return Outcome(false);
    Credential found = (Credential)Marshal.PtrToStructure(address, typeof(Credential));
    byte[] blob = new byte[found.BlobSize];
    if (blob.Length > 0) Marshal.Copy(found.Blob, blob, 0, blob.Length);
    return "ok " + Convert.ToBase64String(blob);
  }
  public static void Serve() { Console.WriteLine(Run(Console.ReadLine())); }
}
'@
[Vault]::Serve()
`.replace(/^ +/gm, "");

const base64 = (text: string, encoding: BufferEncoding = "utf8"): string =>
  Buffer.from(text, encoding).toString("base64");

/** The Credential Manager, through Windows PowerShell. The token never becomes a PowerShell value, which logs show. */
export function windowsKeychain(env: Environment): Keychain {
  // For a bare name, Windows would look in the current folder first.
  const folder = env.SystemRoot ? `${env.SystemRoot}\\System32\\WindowsPowerShell\\v1.0\\` : "";

  async function vault(verb: "read" | "write" | "remove", entry: string, token = ""): Promise<string | undefined> {
    const { status, stdout } = await runProgram(
      `${folder}powershell.exe`,
      ["-NoProfile", "-NonInteractive", "-EncodedCommand", base64(SCRIPT, "utf16le")],
      // Compiling the script takes part of this time.
      { env, input: `${verb} ${base64(`${SERVICE}:${entry}`)} ${base64(token)}\n`, deadlineMs: 4500 },
    );
    const [outcome, value = ""] = stdout.trim().split(" ");
    if (outcome === "ok") return Buffer.from(value, "base64").toString();
    if (outcome === "constrained") throw new NoKeychain("PowerShell runs in Constrained Language Mode");
    if (outcome !== "error") throw failedError("PowerShell", status);
    if (value === ERROR_NOT_FOUND) return undefined;
    if (value === ERROR_NO_SUCH_LOGON_SESSION) throw new NoKeychain("a network logon has no Credential Manager");
    throw keychainError(`failed with Windows error ${Number(value)}`);
  }

  return {
    longestToken: 2560,
    read: (entry) => vault("read", entry),
    async write(entry, token) {
      await vault("write", entry, token);
    },
    async remove(entry) {
      await vault("remove", entry);
    },
  };
}
