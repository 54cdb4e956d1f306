/** The index key of a Russian word: its stem, with a mark of the class that its ending belongs to. */

/** Words that never change, and only look as if they had an ending or were another word's stem. */
const FIXED = new Set(
  `без более будто ведь весьма вместе вместо вне внутри возле вокруг вон вот впервые вроде всегда где
даже для домой если есть еще затем зато здесь или именно иначе как когда кроме куда либо лишь между менее мимо над нет
никак однако около опять очень перед под пока после потом потому почему почти при притом про против пусть ради разве
сейчас сквозь снова совсем согласно сразу среди так также там тем теперь тогда тоже только том тут уже хоть хотя чем через
что чтобы`.split(/\s/),
);

/** Each line is what goes in the key, then the endings that it stands for. */
const NOMINAL = `
- а у е о ы ом ам ами ах ов
ь ь я ю и й ем ей ям ями ях ев ью его ему яя юю им ими их
ый ый ой ая ое ые ого ому ым ыми ых ую
и ие ия ии ий ию ием ией иям иями иях иев
енный енном
анный анном
емый емом`;

const VERBAL = `
ать ать ал ала ало али ает аете аешь ают айте
ять ять ял яла яло яли яет яете яешь яют яйте
еть еть ел ела ело ели еет еете еешь еют
ить ить ил ила ило или ишь ите ит ят
овать ует уете уешь уют уйте
уть уть ул ула уло ули`;

const MIN_STEM = 2;
const MIN_VERB_STEM = 3;
const LONGEST_ENDING = 5;
const REFLEXIVE = /(?<=..[аеиоуюя])сь$|(?<=..[бвгзйклмрстхшьщ]|[шщ](?:ая|ее|ие|его|ему|ими|ую))ся$/;
/** An active participle goes under its verb, which saves a query many keys. */
const PARTICIPLE = /(?<=...)(?:([аяеиу])вш|([аяе])ющ|(ующ)|ящ)е?$/;

const MARKS = new Map<string, { mark: string; minStem: number }>();
for (const [table, minStem] of [[NOMINAL, MIN_STEM], [VERBAL, MIN_VERB_STEM]] as const) {
  for (const line of table.trim().split("\n")) {
    const [mark, ...endings] = line.replace("-", "").split(" ");
    for (const ending of endings) MARKS.set(ending, { mark: mark!, minStem });
  }
}

export function isFixedWord(word: string): boolean {
  return FIXED.has(word);
}

/** The word without -ся or -сь. */
export function withoutReflexive(word: string): string {
  return word.replace(REFLEXIVE, "");
}

export function russianKey(word: string): string {
  if (FIXED.has(word)) return `${word}ъ`;
  const plain = withoutReflexive(word);
  const key = markedStem(plain).replace(PARTICIPLE, infinitiveEnding);
  return plain === word ? key : `${key}ся`;
}

function infinitiveEnding(_: string, past?: string, present?: string, ova?: string): string {
  return ova === undefined ? `${past ?? present ?? "и"}ть` : "овать";
}

function markedStem(word: string): string {
  for (let length = Math.min(LONGEST_ENDING, word.length - MIN_STEM); length > 0; length--) {
    const found = MARKS.get(word.slice(-length));
    if (found === undefined || word.length - length < found.minStem) continue;
    const stem = word.slice(0, -length);
    return stem + spelled(found.mark, stem.at(-1)!, word.slice(-length));
  }
  return word;
}

/** After a velar or a sibilant, spelling hides whether a stem is hard or soft. */
function spelled(mark: string, last: string, ending: string): string {
  if ("жшчщ".includes(last)) return mark === "ь" || mark === "ый" || ending === "ий" || ending === "ие" ? "" : mark;
  if (last === "ц") return mark === "ь" ? "" : mark;
  if (!"кгх".includes(last)) return mark;
  if (ending === "и") return "";
  return /^и(?:[йемх]|ми)$/.test(ending) ? "ый" : mark;
}
