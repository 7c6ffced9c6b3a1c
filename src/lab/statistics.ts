// From counts to a verdict, in such a way that a fair generator practically never fails.
import jStat from 'jstat';

/** A p-value below this is suspect. It is no smaller, since the chi-square curve fits less well further out. */
export const SUSPECT_BELOW = 1e-6;
/** With fewer degrees of freedom, whole counts can fit perfectly by chance. */
export const EVENNESS_FROM = 50;
/** Of one test: both of its tails, in both of its samples. */
export const FALSE_ALARM = (2 * SUSPECT_BELOW) ** 2;

export interface Measurement {
  readonly statistic: number;
  readonly degreesOfFreedom: number;
  /** The chance that a fair generator gives a statistic at least this large. */
  readonly p: number;
}

interface Described {
  readonly name: string;
  readonly method: string;
}

/** A chi-square test of a sample. */
export interface Test<Sample> extends Described {
  readonly measure: (sample: Sample) => Measurement;
}

export interface Result extends Described {
  readonly passed: boolean;
  /** None for an exact check. A second one is of the fresh sample that a suspect first one called for. */
  readonly measurements: readonly Measurement[];
}

export interface Suite {
  readonly title: string;
  readonly sample: string;
  readonly results: readonly Result[];
}

/** A test fails only if it is suspect in two independent samples. */
export function runTests<Sample>(
  tests: readonly Test<Sample>[],
  first: Sample,
  another: () => Sample,
): Result[] {
  let second: Sample | undefined;
  return tests.map(({ name, method, measure }) => {
    const measurements = [measure(first)];
    if (measurements.every(isSuspect)) measurements.push(measure((second ??= another())));
    return { name, method, passed: !measurements.every(isSuspect), measurements };
  });
}

export function exactCheck(name: string, method: string, passed: boolean): Result {
  return { name, method, passed, measurements: [] };
}

/** Counts that are too even are as wrong as those that are too far out. So is a figure that is not a number. */
function isSuspect({ p, degreesOfFreedom }: Measurement): boolean {
  return !(p >= SUSPECT_BELOW) || (degreesOfFreedom >= EVENNESS_FROM && p > 1 - SUSPECT_BELOW);
}

export function chiSquare(statistic: number, degreesOfFreedom: number): Measurement {
  return { statistic, degreesOfFreedom, p: 1 - jStat.chisquare.cdf(statistic, degreesOfFreedom) };
}

/** Pearson's statistic. Without `chanceOf`, every cell is as likely as the next. */
export function pearson(counts: Uint32Array, chanceOf?: (cell: number) => number): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.reduce((sum, count, cell) => {
    const expected = total * (chanceOf?.(cell) ?? 1 / counts.length);
    return sum + (count - expected) ** 2 / expected;
  }, 0);
}

/** For counts of independent observations. */
export function fit(counts: Uint32Array, chanceOf?: (cell: number) => number): Measurement {
  return chiSquare(pearson(counts, chanceOf), counts.length - 1);
}

export function addTo(counts: Uint32Array, cell: number): void {
  counts[cell] = (counts[cell] ?? 0) + 1;
}

/** How often each cell comes up in so many observations. */
export function countCells(
  cells: number,
  observations: number,
  cellOf: (index: number) => number,
): Uint32Array {
  const counts = new Uint32Array(cells);
  for (let index = 0; index < observations; index++) addTo(counts, cellOf(index));
  return counts;
}
