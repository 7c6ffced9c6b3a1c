// Calendar days in a time zone. They come from Intl alone, since PostgreSQL reads some zones' names in another way.
export const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;

export interface Day {
  /** Such as 2026-03-01. */
  readonly day: string;
  readonly start: Date;
}

/** A day's first moment, which is not midnight where summer time skips that. */
export function startOfDay(day: string, timeZone: string): Date {
  return firstShowing(clockOf(timeZone), Date.parse(day));
}

/**
 * When the zone's clocks show what `shown` reads in UTC: twice in the hour that autumn repeats. For a time that spring
 * skips, it is the moment of the jump.
 */
export function momentsAt(shown: Date, timeZone: string): Date[] {
  const clock = clockOf(timeZone);
  const wanted = shown.getTime();
  const offsets = new Set([wanted - DAY_MS, wanted + DAY_MS].map((time) => clock(time) - time));
  const moments = [...offsets].map((offset) => wanted - offset).filter((time) => clock(time) === wanted);
  return moments.length > 0 ? moments.map((time) => new Date(time)) : [firstShowing(clock, wanted)];
}

/** In order, the days that hold every moment between two, with one to spare at each end. */
export function daysAround(first: Date, last: Date, timeZone: string): Day[] {
  const clock = clockOf(timeZone);
  const days: Day[] = [];
  for (let time = first.getTime() - DAY_MS; time <= last.getTime() + 2 * DAY_MS; time += DAY_MS) {
    const day = new Date(time).toISOString().slice(0, 10);
    days.push({ day, start: firstShowing(clock, Date.parse(day)) });
  }
  return days;
}

/** From a moment to what the zone's clocks then show, as if that were a time in UTC. */
type Clock = (time: number) => number;

function clockOf(timeZone: string): Clock {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  return (time) => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(time)) ?? [];
    const offset = 1000 * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
    return sign === '-' ? time - offset : time + offset;
  };
}

/** By halving, over the minutes within a day of it. */
function firstShowing(clock: Clock, shown: number): Date {
  let before = Math.floor((shown - DAY_MS) / MINUTE_MS);
  let within = Math.ceil((shown + DAY_MS) / MINUTE_MS);
  while (within - before > 1) {
    const middle = Math.floor((before + within) / 2);
    if (clock(middle * MINUTE_MS) < shown) before = middle;
    else within = middle;
  }
  return new Date(within * MINUTE_MS);
}
