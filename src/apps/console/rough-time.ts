// Reads a time as a player would say it: "about 21:15 yesterday", "friday evening", "3 March 9pm".
import { MINUTE_MS } from '../../locale/time-zones.ts';
import { addDays, clockIn, dayText, isDay } from './time.ts';

/** A whole day, or so many minutes on each side of a time. */
export interface RoughTime {
  readonly day: string;
  readonly time?: string;
  readonly within?: number;
}

export const USUAL_MINUTES = 30;
export const VAGUE_MINUTES = 180;

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
const PARTS_OF_DAY: Record<string, string> = {
  morning: '09:00',
  noon: '12:00',
  midday: '12:00',
  afternoon: '15:00',
  evening: '20:00',
  night: '23:00',
  tonight: '21:00',
  midnight: '23:59',
};
const UNIT_MINUTES: Record<string, number> = { m: 1, h: 60, d: 1440, w: 10_080 };
const FILLERS =
  /\b(about|around|approx|approximately|roughly|near|at|on|in|the|of|this|o'?clock)\b|ish\b|[~,]/g;

/** A name may be cut short after three letters. */
const anyOf = (names: string[]): string =>
  names
    .map((name) => `${name.slice(0, 3)}${Array.from(name.slice(3), (letter) => `${letter}?`).join('')}`)
    .join('|');
const indexIn = (names: string[], name: string): number =>
  names.findIndex((full) => full.startsWith(name.slice(0, 3)));
const twoDigits = (count: number | string): string => String(count).padStart(2, '0');

/** Takes the first match out of the text that is left, and gives its groups. */
type Take = (pattern: string) => (string | undefined)[] | undefined;

/** Undefined unless every word is understood, since a guess would show the wrong rounds. It looks back, never ahead. */
export function readRoughTime(typed: string, timeZone: string, now = Date.now()): RoughTime | undefined {
  let rest = typed
    .toLowerCase()
    .replace(/(?<=\d)t(?=\d)/, ' ')
    .replace(FILLERS, ' ');
  const take: Take = (pattern) => {
    const match = new RegExp(`(?<!\\S)(?:${pattern})(?!\\S)`).exec(rest) ?? undefined;
    if (match) rest = `${rest.slice(0, match.index)} ${rest.slice(match.index + match[0].length)}`;
    return match?.slice(1);
  };
  const clock = clockIn(timeZone, now);

  const [count, unit = ''] =
    take('(\\d{1,3}|an?|half an)\\s*(m|mins?|minutes?|h|hrs?|hours?|days?|weeks?)\\s+ago') ?? [];
  const minutesAgo =
    (count === 'half an' ? 0.5 : Number(count?.replace(/an?/, '1'))) * (UNIT_MINUTES[unit.charAt(0)] ?? 0);
  if (/^[mh]/.test(unit) || take('(?:just\\s+)?now')) {
    const then = clockIn(timeZone, now - (minutesAgo || 0) * MINUTE_MS);
    return rest.trim() ? undefined : { ...then, within: minutesAgo > 60 ? VAGUE_MINUTES : USUAL_MINUTES };
  }

  const lastNight = take('last\\s+night');
  const part = lastNight ? 'night' : take(`(${Object.keys(PARTS_OF_DAY).join('|')})`)?.[0];
  let day = takeDay(take, clock.day) ?? (count && addDays(clock.day, -minutesAgo / 1440));
  if (lastNight) day ??= addDays(clock.day, -1);
  const exact = takeTime(take, part);
  const time = exact ?? PARTS_OF_DAY[part ?? ''];
  if (rest.trim() || (day !== undefined && !isDay(day))) return undefined;
  if (time === undefined) return day === undefined ? undefined : { day };
  if (!isTime(time)) return undefined;

  // One o'clock on Friday night is on Saturday.
  if (day && part === 'night' && time < '06:00') day = addDays(day, 1);
  const isToday = time <= clock.time || part === 'tonight' || /\bthis\b/i.test(typed);
  day ??= addDays(clock.day, isToday ? 0 : -1);
  return { day, time, within: exact ? USUAL_MINUTES : VAGUE_MINUTES };
}

const isTime = (text: string): boolean => /^([01]\d|2[0-3]):[0-5]\d$/.test(text);

/** In figures, the day comes before the month. */
function takeDay(take: Take, today: string): string | undefined {
  const dateOf = (date = '', month: number | string = '', year?: string): string => {
    const inYear = (number: number | string): string => `${number}-${twoDigits(month)}-${twoDigits(date)}`;
    if (year) return inYear(year.padStart(4, '20'));
    const thisYear = Number(today.slice(0, 4));
    return inYear(inYear(thisYear) > today ? thisYear - 1 : thisYear);
  };
  const [date, month, year] = ['(\\d\\d?)(?:st|nd|rd|th)?', `(${anyOf(MONTHS)})`, '(?:\\s+(20\\d\\d))?'];
  const weekday = take(`(last\\s+)?(${anyOf(WEEKDAYS)})`);

  let found;
  if ((found = take('(\\d{4})-(\\d\\d?)-(\\d\\d?)'))) return dateOf(found[2], found[1], found[0]);
  if (
    (found =
      take('(\\d\\d?)/(\\d\\d?)(?:/(\\d\\d|\\d{4}))?') ?? take('(\\d\\d?)\\.(\\d\\d?)\\.(\\d\\d|\\d{4})'))
  )
    return dateOf(...found);
  if ((found = take(`${date}\\s+${month}${year}`)))
    return dateOf(found[0], indexIn(MONTHS, found[1] ?? '') + 1, found[2]);
  if ((found = take(`${month}\\s+${date}${year}`)))
    return dateOf(found[1], indexIn(MONTHS, found[0] ?? '') + 1, found[2]);
  if (weekday) {
    const back = (new Date(today).getUTCDay() - indexIn(WEEKDAYS, weekday[1] ?? '') + 7) % 7;
    return addDays(today, -(back || (weekday[0] ? 7 : 0)));
  }
  if (take('day\\s+before\\s+yesterday')) return addDays(today, -2);
  if (take('yesterday')) return addDays(today, -1);
  return take('today') && today;
}

function takeTime(take: Take, partOfDay = ''): string | undefined {
  const found = take('(\\d\\d?)(?:[:.h]?(\\d\\d)(?::\\d\\d)?|h)?\\s*(?:([ap])\\.?m\\.?)?');
  if (!found) return undefined;
  const [hours, minutes = '00', half] = found;
  let hour = Number(hours);
  if (half && hour <= 12) hour = (hour % 12) + (half === 'p' ? 12 : 0);
  else if (partOfDay.endsWith('night') && hour <= 12) hour = (hour + (hour >= 6 ? 12 : 0)) % 24;
  else if (['afternoon', 'evening'].includes(partOfDay) && hour < 12) hour += 12;
  return `${twoDigits(hour)}:${minutes}`;
}

/** In words that `readRoughTime` reads back. */
export function roughTimeText({ day, time }: RoughTime): string {
  return time ? `${dayText(day)}, ${time}` : dayText(day);
}

/** From an address, which anyone may have edited. */
export function roughTimeIn({
  day,
  time,
  within,
}: Partial<Record<keyof RoughTime, string>>): RoughTime | undefined {
  if (!isDay(day)) return undefined;
  if (!time || !isTime(time)) return { day };
  return { day, time, within: /^[1-9]\d{0,3}$/.test(within ?? '') ? Number(within) : USUAL_MINUTES };
}

export function roughTimeParams(rough: RoughTime | undefined): Record<keyof RoughTime, string | undefined> {
  const within = rough?.within === USUAL_MINUTES ? undefined : rough?.within?.toString();
  return { day: rough?.day, time: rough?.time, within };
}
