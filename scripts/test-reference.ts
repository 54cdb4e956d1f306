/** Runs the tests that compare the product with third-party data, which is kept outside this repository. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { runTests } from "./run-tests.ts";

const [folder, filter = ""] = process.argv.slice(2);
if (folder === undefined || !existsSync(join(folder, "protocol", "vectors.json"))) {
  console.error("The reference data is missing. Usage: npm run test:reference -- <folder> [filter]");
  process.exit(2);
}
runTests((path) => path.startsWith("tests/reference/") && path.includes(filter), {
  MAX_REFERENCE_DIR: resolve(folder),
});
