import type { Fault } from './finding.ts';
import { baseLanguage } from '../locale/language.ts';
import { formatPlaceholders, placeholdersIn } from '../locale/texts.ts';
import { splitPlural } from './plurals.ts';
import type { Unit } from './units.ts';

const COMMA_BELOW: Readonly<Record<string, string>> = { ş: 'ș', ţ: 'ț', Ş: 'Ș', Ţ: 'Ț' };

/** Why a key is not one of the language's. */
export function strayKey(key: string, units: ReadonlyMap<string, Unit>): Fault {
  const formsOf = (stem: string | undefined): string =>
    [...units.values()]
      .filter(({ plural }) => plural && plural.stem === stem && !plural.optional)
      .map((unit) => unit.key)
      .join(', ');
  const newStyle = formsOf(key.replace(/_(plural|\d)$/, ''));
  if (newStyle) {
    return { kind: 'old-plural', message: `This is an old-style plural key. Replace it with ${newStyle}.` };
  }
  const own = formsOf(splitPlural(key)?.stem);
  if (own) {
    return { kind: 'unknown', message: `The language has no such plural form. Remove it, and keep ${own}.` };
  }
  const like = [...units.keys()].find((known) => known.toLowerCase() === key.toLowerCase());
  const fix = like ? `Rename it to ${like}.` : 'Remove it, or correct its spelling.';
  return { kind: 'unknown', message: `This key is unknown to the game. ${fix}` };
}

export function changedPlaceholders({ english, plural }: Unit, text: string): Fault | undefined {
  const [wanted, given] = [placeholdersIn(english), placeholdersIn(text)];
  // A form that stands for one number may spell it out, as the Arabic dual does.
  const spelt = plural?.numbers.length === 1;
  const lost = wanted.filter((name) => !given.includes(name) && !(spelt && name === 'count'));
  const added = given.filter((name) => !wanted.includes(name) && !(plural && name === 'count'));
  const fixes = [
    ...(lost.length > 0 ? [`Put back ${formatPlaceholders(lost)}, untranslated.`] : []),
    ...(added.length > 0 ? [`Remove ${formatPlaceholders(added)}, which the game does not fill in.`] : []),
  ];
  if (fixes.length === 0) return undefined;
  return { kind: 'placeholders', message: `The placeholders differ from the English. ${fixes.join(' ')}` };
}

export function overLimit({ limit }: Unit, text: string): Fault | undefined {
  // Accents and direction marks take no room.
  const length = Array.from(text.replace(/[\p{Mn}\p{Cf}]/gu, '')).length;
  if (limit === undefined || length <= limit) return undefined;
  return {
    kind: 'too-long',
    message: `It has ${length} characters, over the limit of ${limit}. Shorten it.`,
  };
}

/** Only Romanian is mended: Turkish needs its cedillas. */
export function withCommasBelow(language: string, text: string): string {
  if (baseLanguage(language) !== 'ro') return text;
  return text.replace(/[şţ]|[st]\u0327/giu, (letter) => COMMA_BELOW[letter.normalize()] ?? letter);
}
