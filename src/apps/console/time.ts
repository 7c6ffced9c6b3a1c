// Days are written 2026-03-01 and times 21:15, as a zone's own calendar and clocks show them.
import { DAY_MS, MINUTE_MS, momentsAt } from '../../locale/time-zones.ts';

type Instant = string | number;

const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify([timeZone, options]);
  const format = formats.get(key) ?? new Intl.DateTimeFormat('en-GB', { timeZone, ...options });
  formats.set(key, format);
  return format;
}

export function isTimeZone(name: string | undefined): name is string {
  try {
    return name !== undefined && Boolean(formatIn(name, {}));
  } catch {
    return false;
  }
}

export function clockIn(timeZone: string, instant: Instant): { day: string; time: string } {
  const date = new Date(instant);
  return {
    day: formatIn(timeZone, { dateStyle: 'short' }).format(date).split('/').reverse().join('-'),
    time: formatIn(timeZone, { timeStyle: 'short' }).format(date),
  };
}

export function instantsOf(day: string, time: string, timeZone: string): number[] {
  return momentsAt(new Date(`${day}T${time}Z`), timeZone).map(Number);
}

export function isDay(text: string | undefined): text is string {
  // A date such as 30 February parses, but comes back as another.
  return !!text && /^2\d{3}-\d\d-\d\d$/.test(text) && Date.parse(text) > 0 && addDays(text, 0) === text;
}

export function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(first: string, last: string): number {
  return (Date.parse(last) - Date.parse(first)) / DAY_MS;
}

const DAY_STYLES = {
  short: { day: 'numeric', month: 'short' },
  medium: { day: 'numeric', month: 'short', year: 'numeric' },
  long: { weekday: 'long', day: 'numeric', month: 'long', year: 'numeric' },
} as const;

export function dayText(day: string, style: keyof typeof DAY_STYLES = 'medium'): string {
  return formatIn('UTC', DAY_STYLES[style]).format(new Date(day));
}

export function timeText(instant: Instant, timeZone: string): string {
  return formatIn(timeZone, { timeStyle: 'medium' }).format(new Date(instant));
}

export function momentText(instant: Instant, timeZone: string): string {
  return `${dayText(clockIn(timeZone, instant).day)}, ${timeText(instant, timeZone)}`;
}

const UNITS = [
  ['day', DAY_MS],
  ['hour', 60 * MINUTE_MS],
  ['minute', MINUTE_MS],
] as const;

/** In its largest whole unit: 3 hours. */
export function durationText(milliseconds: number): string {
  const [unit, length] = UNITS.find(([, size]) => milliseconds >= size) ?? ['second', 1000];
  const count = Math.max(0, Math.floor(milliseconds / length));
  return count.toLocaleString('en-GB', { style: 'unit', unit, unitDisplay: 'long' });
}

export const ageText = (since: string): string => durationText(Date.now() - Date.parse(since));
