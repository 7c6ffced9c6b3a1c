// Calendar days in a time zone. They come from Intl alone, since PostgreSQL reads some zones' names in another way.
const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

export interface Day {
  /** Such as 2026-03-01. */
  readonly day: string;
  readonly start: Date;
}

/** A day's first moment, which is not midnight where summer time skips that. */
export function startOfDay(day: string, timeZone: string): Date {
  return startBy(calendarOf(timeZone), day);
}

/** In order, the days that hold every moment between two, with one to spare at each end. */
export function daysAround(first: Date, last: Date, timeZone: string): Day[] {
  const dayAt = calendarOf(timeZone);
  const days: Day[] = [];
  for (let time = first.getTime() - DAY_MS; time <= last.getTime() + 2 * DAY_MS; time += DAY_MS) {
    const day = new Date(time).toISOString().slice(0, 10);
    days.push({ day, start: startBy(dayAt, day) });
  }
  return days;
}

function calendarOf(timeZone: string): (time: number) => string {
  const format = new Intl.DateTimeFormat('en', {
    timeZone,
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
  });
  return (time) => {
    const parts = new Map(format.formatToParts(time).map(({ type, value }) => [type, value]));
    return [parts.get('year')?.padStart(4, '0'), parts.get('month'), parts.get('day')].join('-');
  };
}

/** By halving, over the minutes within a day of midnight in UTC. */
function startBy(dayAt: (time: number) => string, day: string): Date {
  let before = (Date.parse(day) - DAY_MS) / MINUTE_MS;
  let within = (Date.parse(day) + DAY_MS) / MINUTE_MS;
  while (within - before > 1) {
    const middle = Math.floor((before + within) / 2);
    if (dayAt(middle * MINUTE_MS) < day) before = middle;
    else within = middle;
  }
  return new Date(within * MINUTE_MS);
}
