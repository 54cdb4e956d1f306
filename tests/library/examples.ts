import { readFileSync } from "node:fs";

/** The programs of docs/library.md. They are written without type annotations, so that any runtime can run them. */
export function libraryExamples(): string[] {
  return [...readFileSync("docs/library.md", "utf8").matchAll(/^```ts\r?\n([^]*?)^```/gm)].map((block) => block[1]!);
}
