/** English inflection: plurals, -ed and -ing by rule (after Porter's steps 1 and 5), and irregular words by table. */

const IRREGULAR = `be am is are was were been being,have has had,do does did done,go goes going went gone,say said,
make made,get got gotten,know knew known,think thought,take took taken,see saw seen,come came,find found,give gave given,
tell told,feel felt,become became,leave left,mean meant,keep kept,begin began begun,show shown,hear heard,run ran,
hold held,bring brought,write wrote written,sit sat,stand stood,lose lost,pay paid,meet met,lead led,speak spoke spoken,
understand understood,spend spent,grow grew grown,win won,teach taught,buy bought,send sent,build built,fall fell fallen,
sell sold,break broke broken,eat ate eaten,catch caught,draw drew drawn,choose chose chosen,drive drove driven,
wear wore worn,fly flew flown,forget forgot forgotten,sleep slept,drink drank drunk,sing sang sung,swim swam swum,
throw threw thrown,steal stole stolen,hide hid hidden,wake woke woken,fight fought,seek sought,lend lent,deal dealt,
ride rode ridden,freeze froze frozen,feed fed,hang hung,stick stuck,learn learnt,die dying,lie lying,tie tying,
use used using,man men,woman women,child children,person people,foot feet,tooth teeth,mouse mice,life lives,wife wives,
knife knives,half halves,shelf shelves,bus buses,analysis analyses,index indices,good better best,bad worse worst`;

const NOT_INFLECTED = /^(?:news|this|does|always|during|evening|morning|(?:any|every|no|some)thing)$/;
const HAS_VOWEL = /[aeiouy]/;
/** One short syllable, where a final e tells words apart: hop and hope, not and note. */
const SHORT_SYLLABLE = /^[^aeiou]*[aeiouy][^aeiouwxy]$/;

export function englishKey(word: string): string {
  if (word.length < 3 || NOT_INFLECTED.test(word)) return word;
  const singular = word.length > 3 ? word.replace(/(?<![su])s$/, "") : word;
  const stem = withoutTense(singular).replace(/(?<=[^aeiou])y$/, "i").replace(/(?<=[aeiou].+l)l$/, "");
  return stem.length > 3 && stem.endsWith("e") && !SHORT_SYLLABLE.test(stem.slice(0, -1)) ? stem.slice(0, -1) : stem;
}

function withoutTense(word: string): string {
  if (word.endsWith("eed")) return /[aeiou].*[^aeiouc]eed$/.test(word) ? word.slice(0, -1) : word;
  const stem = word.replace(/(?:ed|ing)$/, "");
  if (stem === word || stem.length < 2 || !HAS_VOWEL.test(stem)) return word;
  if (stem.length > 3 && /([bdgmnprt])\1$/.test(stem)) return stem.slice(0, -1);
  return SHORT_SYLLABLE.test(stem) ? `${stem}e` : stem;
}

/** The irregular forms of a word, which its key does not reach. */
export function englishForms(word: string): string[] {
  const key = englishKey(word);
  return IRREGULAR.split(/,\s*/)
    .map((line) => line.split(" "))
    .filter((forms) => forms.includes(word) || (forms[0]![0] === word[0] && englishKey(forms[0]!) === key))
    .flat();
}
