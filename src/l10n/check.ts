import { isBlank, type Entry, type Texts } from './entry.ts';
import { changedPlaceholders, overLimit, strayKey, withCommasBelow } from './faults.ts';
import type { Fault, Finding } from './finding.ts';
import { unitsOf, type Unit } from './units.ts';

/** All that is wrong with a whole language. */
export function checkLanguage(english: Texts, language: string, entries: readonly Entry[]): Finding[] {
  const units = unitsOf(english, language);
  const seen = new Map<string, Entry>();
  const findings = entries.flatMap((entry): Finding[] => {
    const { key, text, place, unreadable } = entry;
    const [unit, first] = [units.get(key), seen.get(key)];
    seen.set(key, first ?? entry);
    if (unreadable) return [{ kind: 'unreadable', key, place, message: unreadable }];
    const faults = [
      first && repeated(first),
      ...(unit ? faultsIn(unit, language, text) : [strayKey(key, units)]),
    ];
    return faults.flatMap((fault) => (fault ? [{ ...fault, key, place }] : []));
  });
  const absent = [...units.values()].filter(({ key, plural }) => !seen.has(key) && !plural?.optional);
  return [...findings, ...absent.map((unit) => ({ ...missing(unit), key: unit.key }))];
}

function faultsIn(unit: Unit, language: string, text: string): (Fault | undefined)[] {
  if (isBlank(text)) return [{ kind: 'empty', message: `The text is empty. Translate "${unit.english}".` }];
  const mended = withCommasBelow(language, text);
  return [
    changedPlaceholders(unit, text),
    mended === text
      ? undefined
      : { kind: 'cedilla', message: `It has a cedilla letter, ş or ţ. Write ș and ț: "${mended}".` },
    overLimit(unit, text),
  ];
}

function repeated({ place = 'an earlier place' }: Entry): Fault {
  return { kind: 'repeated', message: `The key is repeated from ${place}. Keep one of the two.` };
}

function missing({ english, plural, samples }: Unit): Fault {
  if (!plural) return { kind: 'missing', message: `The key is missing. Add a translation of "${english}".` };
  return {
    kind: 'plural-form',
    message: `The plural form "${plural.form}" is missing. Add it, for a count of ${samples.count ?? ''}`,
  };
}
