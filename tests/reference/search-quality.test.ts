/** Scores search on the development split of UD Russian GSD (McDonald, Nikolaev, Lyashevskaya; CC BY-SA 4.0). */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { archiveOf, search } from "../store/fixtures.ts";

const plain = (word: string) => word.toLowerCase().replaceAll("ё", "е").replaceAll("\u0301", "");

it("search finds the sentences that hold any form of a word, with an F1 of 0.95 or more", (context) => {
  const path = join(process.env.MAX_REFERENCE_DIR!, "word-forms", "ru_gsd-ud-dev.conllu");
  const sentences = readFileSync(path, "utf8").trim().split("\n\n");
  const archive = archiveOf(...sentences.map((sentence) => /^# text = (.*)$/m.exec(sentence)![1]!));

  const lemmas = new Map<string, { ids: Set<string>; forms: Set<string> }>();
  for (const [n, sentence] of sentences.entries()) {
    for (const line of sentence.split("\n")) {
      const [, form = "", lemma = "", tag = ""] = line.split("\t").map(plain);
      if (!/^[а-я]+$/.test(form)) continue;
      const entry = lemmas.get(lemma) ?? { ids: new Set(), forms: new Set() };
      lemmas.set(lemma, entry);
      entry.ids.add(`m${n}`);
      if (["noun", "verb", "adj"].includes(tag)) entry.forms.add(form);
    }
  }

  const scores = [...lemmas.values()].filter(({ ids, forms }) => ids.size >= 3 && forms.size >= 2)
    .flatMap(({ ids, forms }) =>
      [...forms].sort().slice(0, 2).map((query) => {
        const { messages } = search(archive, query, { limit: sentences.length });
        const right = messages.filter(({ id }) => ids.has(id)).length;
        return { precision: right / Math.max(messages.length, 1), recall: right / ids.size };
      })
    );
  const mean = (name: "precision" | "recall") => scores.reduce((sum, score) => sum + score[name], 0) / scores.length;
  const [precision, recall] = [mean("precision"), mean("recall")];
  const f1 = 2 * precision * recall / (precision + recall);
  context.diagnostic(
    `${scores.length} queries: precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, F1 ${f1.toFixed(3)}`,
  );
  assert.ok(f1 >= 0.95, `F1 is ${f1}`);
});
