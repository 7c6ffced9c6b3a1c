import fc from 'fast-check';
import { expect, test } from 'vitest';
import { controlsLayout, railArrow, railChip } from '../../../src/client/layout/controls.ts';
import { SEEDED } from '../../engine/random-play.ts';

const HAIR = 0.01;
const shared = (a, b, start, size) =>
  Math.min(a[start] + a[size], b[start] + b[size]) - Math.max(a[start], b[start]);
const overlap = (a, b) => shared(a, b, 'x', 'width') > HAIR && shared(a, b, 'y', 'height') > HAIR;
const liesOn = (a, b) =>
  shared(a, b, 'x', 'width') > a.width - HAIR && shared(a, b, 'y', 'height') > a.height - HAIR;

test('at every size the controls are on the screen, apart, on their panel and large enough for a finger', () => {
  const sideways = fc.tuple(fc.integer({ min: 480, max: 1000 }), fc.integer({ min: 270, max: 460 }));
  const other = fc.tuple(fc.integer({ min: 320, max: 3840 }), fc.integer({ min: 480, max: 2160 }));
  const screen = fc.tuple(
    fc.oneof(sideways, other),
    fc.integer({ min: 0, max: 2 }),
    fc.integer({ min: 1, max: 5 }),
    fc.boolean(),
  );
  fc.assert(
    fc.property(screen, ([[width, height], stripParts, count, leftHanded]) => {
      const controls = controlsLayout(width, height, width < height * 0.95, stripParts, leftHanded);
      const { table, left, right, centre, centreRight, messages, panels, topBar, bottomBar } = controls;
      const groups = [left, right, centre, centreRight].filter(Boolean);
      const rail = [
        railArrow(controls, -1),
        railArrow(controls, 1),
        ...Array.from({ length: count }, (_, slot) => railChip(controls, slot, count)),
      ];
      const placesIn = (rect) => (rect === centre ? 6 : rect === right && controls.stacked ? 2 : 3);
      const places = groups.map((rect) =>
        controls.sideways
          ? { ...rect, height: rect.height / 2 }
          : { ...rect, width: rect.width / placesIn(rect) },
      );
      for (const rect of [...places, ...rail])
        expect(Math.min(rect.width, rect.height)).toBeGreaterThan(44 - HAIR);
      for (const rect of [...groups, ...rail]) expect(panels.some((panel) => liesOn(rect, panel))).toBe(true);
      expect(panels.filter((panel) => overlap(panel, table))).toEqual([]);
      for (const together of [
        [table, ...groups, ...(messages ? [messages] : [])],
        [table, right, ...rail],
      ]) {
        for (const [index, rect] of together.entries()) {
          const margins = [
            rect.x,
            width - rect.x - rect.width,
            rect.y - topBar,
            height - bottomBar - rect.y - rect.height,
          ];
          expect(Math.min(...margins)).toBeGreaterThan(-HAIR);
          expect(together.slice(0, index).filter((earlier) => overlap(rect, earlier))).toEqual([]);
        }
      }
    }),
    SEEDED,
  );
});
