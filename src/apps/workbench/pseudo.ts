import { unitsOf, type Unit } from '../../l10n/units.ts';
import type { Texts } from '../../locale/texts.ts';

const PLAIN = 'aceilnosuzACEILNOSUZ';
const ACCENTED = 'åçéïłñöśüżÅÇÉÏŁÑÖŚÜŻ';
const GROWTH = 1.4;
/** Short texts grow the most in translation. */
const MIN_GROWTH = 4;

export const PSEUDO_LANGUAGES = {
  'en-XA': { name: 'Long pseudo-language', transform: lengthened },
  'ar-XB': { name: 'Right-to-left pseudo-language', transform: reversed },
};

type PseudoLanguage = keyof typeof PSEUDO_LANGUAGES;

export function isPseudo(language: string): language is PseudoLanguage {
  return Object.hasOwn(PSEUDO_LANGUAGES, language);
}

export function pseudoTexts(english: Texts, language: PseudoLanguage): Texts {
  const units = [...unitsOf(english, language).values()].filter(({ plural }) => !plural?.optional);
  return Object.fromEntries(units.map((unit) => [unit.key, PSEUDO_LANGUAGES[language].transform(unit)]));
}

/** Where there is a limit it goes right up to it, which tries the limit itself. */
function lengthened({ english, limit }: Unit): string {
  const length = limit ?? Math.max(Math.ceil(english.length * GROWTH), english.length + MIN_GROWTH);
  const accented = outsidePlaceholders(
    english,
    /[a-z]/gi,
    (letter) => ACCENTED[PLAIN.indexOf(letter)] ?? letter,
  );
  if (length < english.length + 2) return accented;
  const padding = ' öñé twö thréé föür'.repeat(length).slice(0, length - english.length - 2);
  return `[${accented}${padding}]`;
}

/** Each word is forced to run from right to left, so that an English reader can follow it in a mirror. */
function reversed({ english }: Unit): string {
  return outsidePlaceholders(english, /[a-z’]+/gi, (word) => `\u200f\u202e${word}\u202c\u200f`);
}

function outsidePlaceholders(text: string, pattern: RegExp, change: (found: string) => string): string {
  return text
    .split(/(\{\{.*?\}\})/)
    .map((part, index) => (index % 2 === 0 ? part.replace(pattern, change) : part))
    .join('');
}
