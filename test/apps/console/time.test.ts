import { expect, test } from 'vitest';
import { readRoughTime, roughTimeIn, roughTimeText } from '../../../src/apps/console/rough-time.ts';
import { instantsOf } from '../../../src/apps/console/time.ts';

const ZONE = 'Europe/Bucharest';
/** 01:30 on Wednesday 4 March in Bucharest, and still Tuesday in UTC. */
const NOW = Date.parse('2026-03-03T23:30Z');
const read = (typed) => Object.values(readRoughTime(typed, ZONE, NOW) ?? {}).join(' ');

test.each([
  ['about 21:15 yesterday', '2026-03-03 21:15 30'],
  ['Yesterday at 9.15 p.m.', '2026-03-03 21:15 30'],
  ['2115', '2026-03-03 21:15 30'],
  ['21h15', '2026-03-03 21:15 30'],
  ['1:10', '2026-03-04 01:10 30'],
  ['12am today', '2026-03-04 00:00 30'],
  ['9ish last night', '2026-03-03 21:00 30'],
  ['monday night at 1', '2026-03-03 01:00 30'],
  ['friday evening', '2026-02-27 20:00 180'],
  ['wed', '2026-03-04'],
  ['last wednesday', '2026-02-25'],
  ['the day before yesterday', '2026-03-02'],
  ['2 hours ago', '2026-03-03 23:30 180'],
  ['half an hour ago', '2026-03-04 01:00 30'],
  ['3 days ago 18:00', '2026-03-01 18:00 30'],
  ['3rd of March 9pm', '2026-03-03 21:00 30'],
  ['Dec 24, 20:15', '2025-12-24 20:15 30'],
  ['Sat 28 Feb', '2026-02-28'],
  ['1/2 10:00', '2026-02-01 10:00 30'],
  ['01.02.2025', '2025-02-01'],
  ['2026-03-01T21:15:07', '2026-03-01 21:15 30'],
])('"%s" is %s', (typed, expected) => {
  expect(read(typed)).toBe(expected);
});

test.each([
  '',
  'soon',
  '25:00',
  '21:75',
  '30 Feb',
  '13/13',
  'yesterday today',
  '21:15 UTC',
  '2026-03-01T21:15Z',
])('"%s" is not guessed at', (typed) => {
  expect(readRoughTime(typed, ZONE, NOW)).toBeUndefined();
});

test('a time is shown in words that read back as the same, in every month', () => {
  for (let month = 1; month <= 12; month++) {
    const rough = roughTimeIn({ day: `2025-${String(month).padStart(2, '0')}-09`, time: '07:05' });
    expect(read(roughTimeText(rough))).toBe(`${rough.day} 07:05 30`);
  }
});

test.each([
  ['2026-07-01', '21:15', ['2026-07-01T18:15Z']],
  ['2026-10-25', '21:15', ['2026-10-25T19:15Z']],
  ['2026-10-25', '03:30', ['2026-10-25T00:30Z', '2026-10-25T01:30Z']],
  ['2026-03-29', '03:30', ['2026-03-29T01:00Z']],
])('on %s, %s in Bucharest is %j', (day, time, instants) => {
  expect(instantsOf(day, time, ZONE)).toEqual(instants.map(Date.parse));
});
