import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A root, and a server certificate for 127.0.0.1 that leads to it through an intermediate, as MAX's does. */
export function makeChain(): { root: string; tls: { key: string; cert: string } } {
  const cwd = mkdtempSync(join(tmpdir(), "max-certificates-"));
  const issue = (name: string, extensions: string[], issuer?: string) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
    const signer = issuer ? ["-CA", `${issuer}.pem`, "-CAkey", `${issuer}.key`] : [];
    const content = ["-subj", `/CN=Test ${name}`, "-days", "2", ...extensions.flatMap((line) => ["-addext", line])];
    execFileSync("openssl", ["req", "-x509", ...key, ...signer, ...content, "-out", `${name}.pem`], {
      cwd,
      stdio: "pipe",
    });
    return readFileSync(join(cwd, `${name}.pem`), "utf8");
  };
  try {
    const root = issue("root", ["basicConstraints=critical,CA:TRUE"]);
    const intermediate = issue("sub", ["basicConstraints=critical,CA:TRUE"], "root");
    const leaf = issue("leaf", ["basicConstraints=critical,CA:FALSE", "subjectAltName=IP:127.0.0.1"], "sub");
    return { root, tls: { key: readFileSync(join(cwd, "leaf.key"), "utf8"), cert: leaf + intermediate } };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
