import { baseLanguage } from '../locale/language.ts';
import {
  comparePlaceholders,
  formatPlaceholders,
  placeholdersIn,
  strayMarkupIn,
  type Texts,
} from '../locale/texts.ts';
import { isBlank, type Entry, type Fault, type Finding } from './entry.ts';
import { splitPlural, unitsOf, type Unit } from './units.ts';

/** All that is wrong with a language's file. It need not repeat the texts that it inherits. */
export function checkLanguage(
  english: Texts,
  language: string,
  entries: readonly Entry[],
  inherited: Texts = {},
): Finding[] {
  const units = unitsOf(english, language);
  const seen = new Map<string, Entry>();
  const findings = entries.flatMap((entry): Finding[] => {
    const { key, text, place, unreadable } = entry;
    const [unit, first] = [units.get(key), seen.get(key)];
    seen.set(key, first ?? entry);
    if (unreadable) return [{ kind: 'unreadable', key, place, message: unreadable }];
    const faults = unit ? faultsIn(unit, language, text) : [unknownKeyFault(key, units)];
    const repeated = `The key is repeated from ${first?.place ?? 'an earlier place'}. Keep one of the two.`;
    if (first) faults.unshift({ kind: 'repeated', message: repeated });
    return faults.flatMap((fault) => (fault ? [{ ...fault, key, place }] : []));
  });
  const absent = [...units.values()].filter(
    ({ key, plural }) => !seen.has(key) && !(key in inherited) && !plural?.optional,
  );
  return [...findings, ...absent.map((unit) => ({ ...missingKeyFault(unit), key: unit.key }))];
}

/** The same, for a language that is not in a file. */
export function checkTexts(english: Texts, language: string, texts: Texts, inherited?: Texts): Finding[] {
  const entries = Object.entries(texts).map(([key, text]) => ({ key, text }));
  return checkLanguage(english, language, entries, inherited);
}

export function countUntranslated(english: Texts, language: string, texts: Texts): number {
  const findings = checkTexts(english, language, texts);
  return findings.filter(({ kind }) => ['missing', 'empty', 'plural-form'].includes(kind)).length;
}

function faultsIn(unit: Unit, language: string, text: string): (Fault | undefined)[] {
  if (isBlank(text)) return [{ kind: 'empty', message: `The text is empty. Translate "${unit.english}".` }];
  const mended = withCommasBelow(language, text);
  return [
    brokenTextFault(unit, text),
    mended === text
      ? undefined
      : { kind: 'cedilla', message: `It has a cedilla letter, ş or ţ. Write ș and ț: "${mended}".` },
    lengthFault(unit, text),
  ];
}

function missingKeyFault({ english, plural, samples }: Unit): Fault {
  if (!plural) return { kind: 'missing', message: `The key is missing. Add a translation of "${english}".` };
  return {
    kind: 'plural-form',
    message: `The plural form "${plural.form}" is missing. Add it, for a count of ${samples.count ?? ''}`,
  };
}

const COMMA_BELOW: Readonly<Record<string, string>> = { ş: 'ș', ţ: 'ț', Ş: 'Ș', Ţ: 'Ț' };

/** Why a key is not one of the language's. */
export function unknownKeyFault(key: string, units: ReadonlyMap<string, Unit>): Fault {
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

/** Why a text must not reach a player. */
export function brokenTextFault(unit: Unit, text: string): Fault | undefined {
  return placeholderFault(unit, text) ?? markupFault(text);
}

const HTML_TAG = /<\/?(a|b|br|div|em|font|g|i|li|p|ph|small|span|strong|sub|sup|u|x)(\s[^<>]*)?\/?>/i;
const ESCAPE = /\\(u[\da-f]{4}|[nrt'"])/i;

function markupFault(text: string): Fault | undefined {
  const [tag] = HTML_TAG.exec(text) ?? [];
  const code = strayMarkupIn(text) ?? tag ?? ESCAPE.exec(text)?.[0];
  if (code === undefined) return undefined;
  const fix = /^[{}]/.test(code)
    ? 'Give each placeholder two braces on each side, and remove any others.'
    : code === tag
      ? 'Remove the tag: the game shows plain text.'
      : 'Type the character that it stands for.';
  return { kind: 'markup', message: `It has "${code}", which a player would see as it is. ${fix}` };
}

function placeholderFault({ english, plural }: Unit, text: string): Fault | undefined {
  const changes = comparePlaceholders(text, placeholdersIn(english));
  // Any plural form may show its count. One that stands for one number may spell it out, as the Arabic dual does.
  const lost = changes.lost.filter((name) => name !== 'count' || plural?.numbers.length !== 1);
  const added = changes.added.filter((name) => name !== 'count' || !plural);
  const fixes = [
    ...(lost.length > 0 ? [`Put back ${formatPlaceholders(lost)}, untranslated.`] : []),
    ...(added.length > 0 ? [`Remove ${formatPlaceholders(added)}, which the game does not fill in.`] : []),
  ];
  if (fixes.length === 0) return undefined;
  return { kind: 'placeholders', message: `The placeholders differ from the English. ${fixes.join(' ')}` };
}

/** Accents and direction marks take no room. */
export function lengthOf(text: string): number {
  return Array.from(text.replace(/[\p{Mn}\p{Cf}]/gu, '')).length;
}

export function lengthFault({ limit }: Unit, text: string): Fault | undefined {
  const length = lengthOf(text);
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
