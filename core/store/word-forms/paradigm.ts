/** A part of a paradigm: the end of a stem, as it is in these forms, and the endings that follow it. */
export type Forms = readonly [stemEnd: string, endings: readonly string[]];

/** The forms of a class of words. `start` says what may stand before them, which is the same in all forms. */
export interface Paradigm {
  start: RegExp;
  forms: readonly Forms[];
}

/** A list of endings, where a dash is the empty one. */
export function endings(list: string): string[] {
  return list.replaceAll("-", "").split(" ");
}

/** The entries of a table, which commas or line ends part, each as its words. */
export function entries(table: string): string[][] {
  return table.trim().split(/,\s*|\n/).map((entry) => entry.split(" "));
}

/** All forms of the word, in each paradigm that it fits. */
export function inflect(word: string, paradigms: readonly Paradigm[]): string[] {
  const found: string[] = [];
  for (const paradigm of paradigms) {
    for (const start of startsOf(word, paradigm)) {
      for (const [stemEnd, list] of paradigm.forms) found.push(...list.map((ending) => start + stemEnd + ending));
    }
  }
  return found;
}

function startsOf(word: string, paradigm: Paradigm): string[] {
  const starts: string[] = [];
  for (const [stemEnd, list] of paradigm.forms) {
    if (!word.includes(stemEnd)) continue;
    for (const ending of list) {
      if (!word.endsWith(stemEnd + ending)) continue;
      const start = word.slice(0, word.length - stemEnd.length - ending.length);
      if (paradigm.start.test(start) && !starts.includes(start)) starts.push(start);
    }
  }
  return starts;
}
