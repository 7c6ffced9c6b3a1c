import { expect, test } from 'vitest';
import { paletteFor } from '../../../src/client/scene/palette.ts';
import { TITLE_NAMES } from '../../../src/config/titles.ts';

const [FELT, BACK, INK] = ['#147452', '#98192d', '#eed491'];
const channelsOf = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
const lookOf = (title) => paletteFor({}, undefined, title);

function luminanceOf(hex) {
  const [r, g, b] = channelsOf(hex).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

test('the classic game is emerald, and no two titles have a like felt or the same card back', () => {
  expect(lookOf('classic').felt(FELT)).toBe(FELT);
  const felts = TITLE_NAMES.map((title) => channelsOf(lookOf(title).felt(FELT)));
  const distances = felts.flatMap((felt, index) =>
    felts.slice(0, index).map((other) => Math.hypot(...felt.map((value, channel) => value - other[channel]))),
  );
  expect(Math.min(...distances)).toBeGreaterThan(35);
  expect(new Set(TITLE_NAMES.map((title) => lookOf(title).cardBack(BACK))).size).toBe(TITLE_NAMES.length);
});

test.each(TITLE_NAMES)(
  'the print stands out from the felt of %s at least as it does in the classic game',
  (title) => {
    const contrastOf = ({ ink, felt }) => (luminanceOf(ink(INK)) + 0.05) / (luminanceOf(felt(FELT)) + 0.05);
    expect(contrastOf(lookOf(title))).toBeGreaterThanOrEqual(contrastOf(lookOf('classic')));
  },
);

test('a brand’s colour comes before the theme in the address, the brand’s theme and the title’s look', () => {
  const feltOf = (brand, theme) => paletteFor(brand, theme, 'european').felt(FELT);
  expect(feltOf({ theme: 'emerald' })).toBe(FELT);
  expect(feltOf({ theme: 'ruby' }, 'emerald')).toBe(FELT);
  expect(feltOf({ theme: 'ruby', felt: '#60309a' }, 'emerald')).toBe('#60309a');
});
