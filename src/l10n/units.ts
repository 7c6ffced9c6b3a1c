import type { Texts } from './entry.ts';
import { NOTES, SAMPLES } from './notes/index.ts';
import { placeholdersIn } from '../locale/texts.ts';
import { pluralsOf, splitPlural, type Form } from './plurals.ts';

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

interface Plural {
  readonly stem: string;
  readonly form: Form;
  readonly numbers: readonly number[];
  /** i18next takes `_zero` in any language, and falls back where it is absent. */
  readonly optional: boolean;
}

const NUMBERS_SHOWN = 4;

/** In the order of the English, with the language's own plural forms in place of the English two. */
export function unitsOf(english: Texts, language: string): Map<string, Unit> {
  const forms = pluralsOf(language);
  const units = [...english].flatMap(([key, text]): Unit[] => {
    const { stem, form } = splitPlural(key) ?? {};
    if (stem === undefined || !english.has(`${stem}_other`)) return [plainUnit(key, text)];
    if (form !== 'other') return [];
    return [...new Map<Form, number[]>([['zero', [0]], ...forms])].map(([own, numbers]) =>
      pluralUnit(english.get(`${stem}_${own}`) ?? text, {
        stem,
        form: own,
        numbers,
        optional: !forms.has(own),
      }),
    );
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

function pluralUnit(english: string, plural: Plural): Unit {
  const unit = plainUnit(plural.stem, english);
  const samples = { ...unit.samples, count: countsOf(plural) };
  return { ...unit, key: `${plural.stem}_${plural.form}`, samples, plural };
}

function countsOf({ numbers }: Plural): string {
  if (numbers.length === 0) return 'a fraction, such as 1.5';
  return numbers.slice(0, NUMBERS_SHOWN).join(', ') + (numbers.length > NUMBERS_SHOWN ? '…' : '');
}

export function samplesText({ samples }: Pick<Unit, 'samples'>): string {
  return Object.entries(samples)
    .map(([name, value]) => `{{${name}}} = ${value}`)
    .join('; ');
}

/** The note, the samples and the limit as lines, for formats that have only comments to hold them. */
export function briefOf(unit: Unit): string[] {
  const samples = samplesText(unit);
  return [
    unit.note,
    samples && `Samples: ${samples}`,
    unit.limit === undefined ? '' : `At most ${unit.limit} characters.`,
  ].filter((line) => line !== '');
}

/** A unit with its present translation, which is empty if there is none. */
export interface Row extends Unit {
  readonly text: string;
}
