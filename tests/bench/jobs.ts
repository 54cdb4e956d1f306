/** Runs one job, given as JSON, and prints its result. `engine.ts` starts it under the runtime being measured. */
import { benchBareStoring, benchSearch, benchStoring } from "./archive.ts";
import { benchFrames } from "./frames.ts";

const JOBS = { benchBareStoring, benchSearch, benchStoring, benchFrames };
export type Jobs = typeof JOBS;

const [name, ...given]: [keyof Jobs, ...unknown[]] = JSON.parse(process.argv[2]!);
console.log(JSON.stringify(Reflect.apply(JOBS[name], undefined, given)));
