import { placeholdersIn, type Texts } from '../locale/texts.ts';
import { COACH_NOTES } from './notes/coach.ts';
import { DIALOG_NOTES } from './notes/dialogs.ts';
import { LOBBY_NOTES } from './notes/lobby.ts';
import { SAMPLES, type Notes } from './notes/note.ts';
import { RULES_NOTES } from './notes/rules.ts';
import { TABLE_NOTES } from './notes/table.ts';

/** One text that a language needs, with all that its translator is told. */
export interface Unit {
  readonly key: string;
  readonly english: string;
  readonly note: string;
  /** A value for each placeholder. */
  readonly samples: Readonly<Record<string, string>>;
  /** In characters as they are written, so that a translation tool counts the same. */
  readonly limit: number | undefined;
  readonly plural?: Plural;
}

/** A unit with its present translation, which is empty if there is none. */
export interface TranslatedUnit extends Unit {
  readonly text: string;
}

interface Plural {
  readonly stem: string;
  readonly form: PluralForm;
  readonly numbers: readonly number[];
  /** i18next takes `_zero` in any language, and falls back where it is absent. */
  readonly optional: boolean;
}

export const NOTES: Notes = {
  ...TABLE_NOTES,
  ...DIALOG_NOTES,
  ...RULES_NOTES,
  ...COACH_NOTES,
  ...LOBBY_NOTES,
};

/** True for a key of the game, in any plural form or none. Tools keep the key in places of their own. */
export function isGameKey(name: string): boolean {
  return Object.hasOwn(NOTES, name) || Object.hasOwn(NOTES, splitPlural(name)?.stem ?? '');
}

/** Weblate puts a dot, or the name of an XLIFF file and three slashes, before a key. */
export function bareKey(name: string): string {
  return name.trim().replace(/^(.*\/\/\/|\.)/, '');
}

const NUMBERS_SHOWN = 4;

/** In the order of the English, with the language's own plural forms in place of the English two. */
export function unitsOf(english: Texts, language: string): Map<string, Unit> {
  const forms = pluralFormsOf(language);
  const units = Object.entries(english).flatMap(([key, text]): Unit[] => {
    const { stem, form } = splitPlural(key) ?? {};
    if (stem === undefined || !(`${stem}_other` in english)) return [plainUnit(key, text)];
    if (form !== 'other') return [];
    return [...new Map<PluralForm, number[]>([['zero', [0]], ...forms])].map(([own, numbers]) => {
      const plural = { stem, form: own, numbers, optional: !forms.has(own) };
      const unit = plainUnit(stem, english[`${stem}_${own}`] ?? text);
      const samples = { ...unit.samples, count: countsOf(numbers) };
      return { ...unit, key: `${stem}_${own}`, samples, plural };
    });
  });
  return new Map(units.map((unit) => [unit.key, unit]));
}

function plainUnit(key: string, english: string): Unit {
  const { note = '', limit, samples: own } = NOTES[key] ?? {};
  const samples = placeholdersIn(english).flatMap((name) => {
    const sample = own?.[name] ?? SAMPLES[name];
    return sample === undefined ? [] : [[name, sample] as const];
  });
  return { key, english, note, samples: Object.fromEntries(samples), limit };
}

function countsOf(numbers: readonly number[]): string {
  if (numbers.length === 0) return 'a fraction, such as 1.5';
  return numbers.slice(0, NUMBERS_SHOWN).join(', ') + (numbers.length > NUMBERS_SHOWN ? '…' : '');
}

export function samplesText({ samples }: Pick<Unit, 'samples'>): string {
  return Object.entries(samples)
    .map(([name, value]) => `{{${name}}} = ${value}`)
    .join('; ');
}

/** The note, the samples and the limit as lines, for formats that have only comments to hold them. */
export function commentLines(unit: Unit): string[] {
  const samples = samplesText(unit);
  return [
    unit.note,
    samples && `Samples: ${samples}`,
    unit.limit === undefined ? '' : `At most ${unit.limit} characters.`,
  ].filter((line) => line !== '');
}

export type PluralForm = Intl.LDMLPluralRule;

const PLURAL_FORMS: readonly PluralForm[] = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** Enough to meet every rule for whole numbers. Zero is last, since it is the least typical of its form. */
const WHOLE_NUMBERS = [...Array.from({ length: 220 }, (_, index) => index + 1), 1000, 1e6, 2e6, 0];

/** A language's plural forms in CLDR's order, each with whole numbers that take it: none, if only fractions do. */
export function pluralFormsOf(language: string): Map<PluralForm, number[]> {
  const rules = new Intl.PluralRules(language);
  const { pluralCategories } = rules.resolvedOptions();
  const plurals = new Map<PluralForm, number[]>(
    PLURAL_FORMS.filter((form) => pluralCategories.includes(form)).map((form) => [form, []]),
  );
  for (const number of WHOLE_NUMBERS) plurals.get(rules.select(number))?.push(number);
  return plurals;
}

export function splitPlural(key: string): { stem: string; form: PluralForm } | undefined {
  const form = PLURAL_FORMS.find((name) => key.endsWith(`_${name}`));
  return form && { stem: key.slice(0, -form.length - 1), form };
}
