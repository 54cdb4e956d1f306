/** Runs the demo on a compiled binary, which must be for this system. */
import { resolve } from "node:path";
import { tryDemo } from "./try-demo.ts";

await tryDemo(resolve(process.argv[2]!));
console.log("The binary works.");
