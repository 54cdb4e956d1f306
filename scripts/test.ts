/** Runs every test file, or those whose path contains one of the arguments. */
import { runTests } from "./run-tests.ts";

const filters = process.argv.slice(2);
runTests((path) =>
  !path.startsWith("tests/reference/") && (filters.length === 0 || filters.some((filter) => path.includes(filter)))
);
