const LATIN = "`qwertyuiop[]asdfghjkl;'zxcvbnm,.~{}:<>";
const RUSSIAN = "ёйцукенгшщзхъфывапролджэячсмитьбюёхъжбю";

/** What the same keys would have typed in the other layout, QWERTY or ЙЦУКЕН. Operators stay. */
export function inOtherLayout(query: string): string {
  const [typed, meant] = /[a-z]/i.test(query.replace(/\bOR\b/g, "")) ? [LATIN, RUSSIAN] : [RUSSIAN, LATIN];
  const retype = (word: string) => Array.from(word.toLowerCase(), (key) => meant[typed.indexOf(key)] ?? key).join("");
  return query.replace(/\S+/g, (word) => word === "OR" || !/[a-zа-яё]/i.test(word) ? word : retype(word));
}
