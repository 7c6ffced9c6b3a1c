// Finds translations that stand beside the wrong keys, as after a cell was inserted, deleted or sorted alone.
import type { Layer } from '../locale/layers.ts';
import { isSameWording } from './entry.ts';
import type { LanguageState } from './layers.ts';
import { endsSentence, lengthRatio, quoted, sentencesIn, type Row } from './rows.ts';
import type { Unit } from './units.ts';
import { coverage, rootsByKey, rootsIn } from './vocabulary.ts';

/** A slip by more rows is found too, as texts that fit nothing near them. */
const OFFSETS = [1, -1, 2, -2, 3, -3, 4, -4, 5, -5];

/** The evidence that a run of rows must add up to. No one row can give it. */
const ENOUGH_EVIDENCE = 9;
const MOST_OF_ONE_ROW = 4;

/** What shows that the texts have slipped, if anything does. */
export function describeSlip(rows: readonly Row[], state: LanguageState): string | undefined {
  const evidence = movedTexts(rows, state) ?? misfittingRun(rows, state.others ?? []);
  return (
    evidence && `Its translations have slipped from their keys: ${evidence}. Move them back to their rows.`
  );
}

function describeRow({ place, key, text, unit }: Row): string {
  return `${place ? `in ${place}, ` : ''}${key} has ${quoted(text)} for ${quoted(unit.english)}`;
}

/** Equal English may well be translated alike, and so may the forms of one plural. */
export function meansTheSame(a: Unit, b: Unit): boolean {
  return (
    isSameWording(a.english.toLowerCase(), b.english.toLowerCase()) ||
    (!!a.plural && a.plural.stem === b.plural?.stem)
  );
}

/** Present translations that have left their own row for another. */
function movedTexts(rows: readonly Row[], { inherited = {} }: LanguageState): string | undefined {
  const vacated = new Map<string, number[]>();
  for (const [index, { before, text, isNew }] of rows.entries()) {
    if (before === undefined || !(isNew || text === '')) continue;
    vacated.set(before, [...(vacated.get(before) ?? []).slice(-10), index]);
  }
  const moves = rows.flatMap((row, index) => {
    if (!row.isNew || row.isFiller || row.text === inherited[row.key]) return [];
    const origins = (vacated.get(row.text) ?? []).flatMap((place) => {
      const from = rows[place];
      const isNear = Math.abs(place - index) <= 2;
      // A sheet of corrections leaves most rows blank, so a blank one far away has lost nothing.
      return from && !meansTheSame(row.unit, from.unit) && (isNear || from.text !== '')
        ? { row, from, isNear }
        : [];
    });
    return origins.find(({ isNear }) => isNear) ?? origins[0] ?? [];
  });
  const first = moves.find(({ isNear }) => isNear) ?? (moves.length > 1 ? moves[0] : undefined);
  if (
    !first ||
    mendsSlip(
      moves.map(({ row }) => row),
      lengthRatio(rows),
    )
  )
    return undefined;
  const more = moves.length > 1 ? `, and ${moves.length - 1} more have moved` : '';
  return `${describeRow(first.row)}, which is the text of ${first.from.key}${more}`;
}

/** A file that puts slipped texts back moves them too. */
function mendsSlip(rows: readonly Row[], ratio: number): boolean {
  const gains = rows.map(({ text, before = text, unit }) => {
    const english = shapeOf(unit.english);
    return misfit(shapeOf(before), english, ratio) - misfit(shapeOf(text), english, ratio);
  });
  return gains.reduce((sum, gain) => sum + gain, 0) >= ENOUGH_EVIDENCE;
}

/** What a translation keeps of its English, whatever the language. */
interface Shape {
  readonly length: number;
  readonly placeholders: number;
  readonly numbers: string;
  readonly sentences: number;
  readonly isSentence: boolean;
}

function shapeOf(text: string): Shape {
  return {
    length: text.length,
    placeholders: text.match(/\{+[^{}]*\}+/g)?.length ?? 0,
    numbers: [...new Set(text.match(/\d+/g))].sort().join(),
    sentences: sentencesIn(text),
    isSentence: endsSentence(text),
  };
}

/** How unlikely it is that a text translates this English: 0 for a perfect fit. */
function misfit(text: Shape, english: Shape, ratio: number): number {
  const stretch = Math.log((text.length + 8) / (english.length * ratio + 8)) / 0.25;
  return (
    Math.min(4, stretch ** 2 / 2) +
    (text.placeholders === english.placeholders ? 0 : 3) +
    (text.numbers === english.numbers ? 0 : 2) +
    (text.sentences === english.sentences ? 0 : 1) +
    (text.isSentence === english.isSentence ? 0 : 2)
  );
}

/** Rows in a run whose texts fit the English of other rows better. It needs no present translation. */
function misfittingRun(rows: readonly Row[], others: readonly Layer[]): string | undefined {
  const ratio = lengthRatio(rows);
  const measured = rows.map((row) => {
    const known = others.flatMap(({ texts }) => rootsByKey(texts).get(row.key) ?? []);
    const [text, english] = [shapeOf(row.text), shapeOf(row.unit.english)];
    return {
      row,
      text,
      english,
      roots: rootsIn(row.text),
      known: new Set([...rootsIn(row.unit.english), ...known]),
    };
  });
  type Measured = (typeof measured)[number];
  const cost = (one: Measured, at: Measured): number =>
    misfit(one.text, at.english, ratio) + 3 * (1 - coverage(one.roots, at.known));
  const costs = measured.map((one) => cost(one, one));
  const runs = [...OFFSETS, undefined].map((offset) => {
    const evidence = measured.map((one, index) => {
      if (one.row.text === '') return 0;
      if (!one.row.isNew || one.row.isFiller) return -1;
      const other = offset === undefined ? undefined : measured[index + offset];
      const gain = (costs[index] ?? 0) - (other ? cost(one, other) + 0.3 : 7);
      return Math.max(-MOST_OF_ONE_ROW, Math.min(MOST_OF_ONE_ROW, gain));
    });
    return { offset, ...strongestRun(evidence) };
  });
  const { offset, start, end, sum } = runs.reduce((best, run) => (run.sum > best.sum ? run : best));
  if (sum < ENOUGH_EVIDENCE) return undefined;
  const run = measured.slice(start, end).filter(({ row }) => row.isNew);
  const worst = run.reduce((a, b) => (cost(b, b) > cost(a, a) ? b : a));
  const [from, to] = [rows[start], rows[end - 1]].map((row) => row?.place ?? row?.key);
  const fit =
    offset === undefined
      ? 'do not fit their English'
      : `fit the English ${Math.abs(offset) === 1 ? 'one row' : `${Math.abs(offset)} rows`} ${offset > 0 ? 'below' : 'above'}`;
  return `from about ${from} to ${to} they ${fit}, and ${describeRow(worst.row)}`;
}

/** The run with the greatest sum. */
function strongestRun(values: readonly number[]): { start: number; end: number; sum: number } {
  let best = { start: 0, end: 0, sum: 0 };
  let [start, sum] = [0, 0];
  for (const [index, value] of values.entries()) {
    if (sum <= 0) [start, sum] = [index, 0];
    sum += value;
    if (sum > best.sum) best = { start, end: index + 1, sum };
  }
  return best;
}
