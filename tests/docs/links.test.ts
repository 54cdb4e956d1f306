import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/sandbox.ts";
import { PAGES, proseOf } from "./pages.ts";

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)]
    .map(([, heading]) => heading!.toLowerCase().replace(/[^\p{L}\d _-]/gu, "").replaceAll(" ", "-"));
}

function linksOf(page: string): { target: string; anchor?: string }[] {
  return [...proseOf(page).replace(/(`+).+?\1/g, "code").matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)]
    .map(([, path, anchor]) => ({ target: path ? posix.join(posix.dirname(page), path) : page, anchor }));
}

test("every link within the manual leads to a file, and to a heading of it", () => {
  const broken = PAGES.flatMap((page) =>
    linksOf(page)
      .filter(({ target, anchor }) => !existsSync(join(ROOT, target)) || anchor && !anchorsOf(target).includes(anchor))
      .map((link) => ({ page, ...link }))
  );
  assert.deepEqual(broken, []);
});

test("the README links every page", () => {
  const linked = linksOf("README.md").map(({ target }) => target);
  assert.deepEqual(PAGES.filter((page) => page.startsWith("docs/") && !linked.includes(page)), []);
});
