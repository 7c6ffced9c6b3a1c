// Each day's actual return against the theoretical one, inside the band that chance alone explains.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ReportFigures, ReportRow } from '../../server/console/api.ts';
import { useElementSize } from '../widgets.tsx';
import { counted, money, percent } from './format.ts';
import { daysBetween, dayText } from './time.ts';

const STANDARD_ERRORS = 2;
/** Below this, a standard error is itself too uncertain to judge by. */
const FEWEST_ROUNDS = 100;
/** Of one hand's return, in stakes. */
const USUAL_DEVIATION = 1.15;
const HEIGHT = 240;
const MARGIN = { top: 10, right: 4, bottom: 26, left: 46 };
const LABEL_WIDTH = 64;
const TICK_STEPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50];
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

interface Band {
  readonly low: number;
  readonly theory: number;
  readonly high: number;
}

export function bandOf({ theoreticalRtp: theory, standardError, rounds }: ReportFigures): Band | undefined {
  if (theory === null) return undefined;
  // A few rounds that all end alike have no spread, and the band would close where it should be widest.
  const least = rounds < FEWEST_ROUNDS ? USUAL_DEVIATION / Math.sqrt(rounds) : 0;
  const reach = STANDARD_ERRORS * Math.max(standardError ?? 0, least);
  return { low: Math.max(0, theory - reach), theory, high: theory + reach };
}

/** Undefined where it is inside the band, or there is too little to tell. */
function sideOf(figures: ReportFigures): 'above' | 'below' | undefined {
  const { actualRtp, rounds } = figures;
  const band = bandOf(figures);
  if (!band || actualRtp === null || rounds < FEWEST_ROUNDS) return undefined;
  if (actualRtp > band.high) return 'above';
  return actualRtp < band.low ? 'below' : undefined;
}

export function verdictOn(total: ReportFigures): string {
  const band = bandOf(total);
  if (total.actualRtp === null) return 'No round was settled.';
  const actual = `Players got back ${percent(total.actualRtp)} of their stakes`;
  if (!band) return `${actual}.`;
  const both = `${actual}, against ${percent(band.theory)} with best play.`;
  if (total.rounds < FEWEST_ROUNDS) return `${both} So few rounds say nothing about the gap.`;
  const side = sideOf(total);
  if (!side) return `${both} The gap is within chance.`;
  return side === 'below'
    ? `${both} That is lower than chance usually gives, as it is when players stray from best play.`
    : `${both} That is higher than chance usually gives. Look into it if it lasts.`;
}

function ticksFor(values: number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = TICK_STEPS.find((size) => (most - least) / size <= 5) ?? 100;
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
}

export function ReturnChart({ days }: { readonly days: readonly ReportRow[] }): VNode | null {
  const [frame, { width }] = useElementSize({ width: 0, height: 0 });
  const [chosen, setChosen] = useState<number>();
  const points = days
    .flatMap((row) =>
      row.day && row.actualRtp !== null
        ? { row, day: row.day, actual: row.actualRtp, band: bandOf(row) }
        : [],
    )
    .sort((a, b) => a.day.localeCompare(b.day));
  const [first, last] = [points[0], points.at(-1)];
  const index = chosen ?? points.length - 1;
  const current = points[index];
  if (!first || !last || !current) return null;

  const ticks = ticksFor(
    points.flatMap(({ actual, band }) => [actual, band?.low ?? actual, band?.high ?? actual]),
  );
  const [bottom = 0, second = 1] = ticks;
  const top = ticks.at(-1) ?? 1;
  const [left, right] = [MARGIN.left, Math.max(width - MARGIN.right, MARGIN.left + 1)];
  const slot = (right - left) / (daysBetween(first.day, last.day) + 1);
  const x = (day: string): number => left + slot * (daysBetween(first.day, day) + 0.5);
  const y = (value: number): number =>
    MARGIN.top + ((HEIGHT - MARGIN.top - MARGIN.bottom) * (top - value)) / (top - bottom);

  /** From edge to edge, so that a single day has a band too. */
  function across(part: keyof Band): string[] {
    const known = points.flatMap(({ day, band }) => (band ? { x: x(day), y: y(band[part]) } : []));
    const [start, end] = [known[0], known.at(-1)];
    if (!start || !end) return [];
    return [{ ...start, x: left }, ...known, { ...end, x: right }].map((point) => `${point.x},${point.y}`);
  }

  function pointAt({ offsetX }: PointerEvent): void {
    const distances = points.map(({ day }) => Math.abs(x(day) - offsetX));
    setChosen(distances.indexOf(Math.min(...distances)));
  }

  function step(event: KeyboardEvent): void {
    const by = KEY_STEPS[event.key];
    if (by === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    setChosen(Math.max(0, Math.min(points.length - 1, index + by)));
  }

  let labelledAt = -Infinity;
  const labelled = points.filter(({ day }) => {
    const fits = x(day) - labelledAt >= LABEL_WIDTH && x(day) + LABEL_WIDTH / 3 < width;
    if (fits) labelledAt = x(day);
    return fits;
  });
  const { row, band } = current;
  const legend = [
    ['actual', 'Actual', percent(current.actual)],
    ['theory', 'Theoretical', percent(row.theoreticalRtp)],
    ['band', 'Within chance', band ? `${percent(band.low, 1)} to ${percent(band.high, 1)}` : '—'],
  ] as const;
  const about = `${counted(row.rounds, 'round')}, GGR\u00a0${money(row.ggr, row)}`;

  return (
    <figure class="chart" ref={frame}>
      <figcaption>
        <p>
          <strong>{dayText(current.day)}</strong> {about}
        </p>
        {legend.map(([key, name, value]) => (
          <p key={key} class={`key ${key}`}>
            {name} <strong>{value}</strong>
          </p>
        ))}
      </figcaption>
      <div
        role="slider"
        tabIndex={0}
        aria-label="Return by day"
        aria-valuemin={0}
        aria-valuemax={points.length - 1}
        aria-valuenow={index}
        aria-valuetext={[
          dayText(current.day),
          ...legend.map(([, name, value]) => `${name} ${value}`),
          about,
        ].join('. ')}
        onKeyDown={step}
        onPointerDown={pointAt}
        onPointerMove={pointAt}
      >
        <svg width="100%" height={HEIGHT} aria-hidden="true">
          {ticks.map((tick) => (
            <g key={tick}>
              <line class="grid" x1={left} x2={right} y1={y(tick)} y2={y(tick)} />
              <text x={left - 8} y={y(tick) + 4} text-anchor="end">
                {percent(tick, second - bottom < 0.009 ? 1 : 0)}
              </text>
            </g>
          ))}
          {labelled.map(({ day }) => (
            <text key={day} x={x(day)} y={HEIGHT - 6} text-anchor="middle">
              {dayText(day, 'short')}
            </text>
          ))}
          <polygon class="band" points={[...across('high'), ...across('low').reverse()].join(' ')} />
          <polyline class="theory" points={across('theory').join(' ')} />
          <line class="cursor" x1={x(current.day)} x2={x(current.day)} y1={y(top)} y2={y(bottom)} />
          <polyline
            class="actual"
            points={points.map(({ day, actual }) => `${x(day)},${y(actual)}`).join(' ')}
          />
          {points
            .filter((point) => slot > 8 || point === current || sideOf(point.row))
            .map((point) => (
              <circle
                key={point.day}
                class={sideOf(point.row) && 'outside'}
                cx={x(point.day)}
                cy={y(point.actual)}
                r={point === current ? 5 : 3.5}
              />
            ))}
        </svg>
      </div>
    </figure>
  );
}
