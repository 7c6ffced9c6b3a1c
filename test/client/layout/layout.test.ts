import fc from 'fast-check';
import { expect, test } from 'vitest';
import { railPitch } from '../../../src/client/layout/controls.ts';
import { edgeAt, layoutFor } from '../../../src/client/layout/layout.ts';
import { SEEDED } from '../../engine/random-play.ts';
import { overlap, rectQuad, SIZES } from '../scene/readability.ts';

test('at every size the controls are on the screen, apart and large enough, and the boxes are on the felt', () => {
  const anySize = fc
    .tuple(fc.integer({ min: 320, max: 3840 }), fc.integer({ min: 320, max: 2160 }))
    .filter(([w, h]) => Math.max(w, h) >= 568);
  fc.assert(
    fc.property(fc.oneof(anySize, fc.constantFrom(...SIZES)), ([width, height]) => {
      const { controls, boxes, edge } = layoutFor(width, height);
      const { left, centre, right } = controls;
      const rects = [left, centre, right, ...boxes.map(({ target }) => target)];
      for (const [index, rect] of rects.entries()) {
        expect(
          Math.min(rect.width / (index < 3 ? 2 : 1), rect.height, railPitch(controls)),
        ).toBeGreaterThanOrEqual(44);
        expect(
          rect.x >= 0 && rect.x + rect.width <= width && rect.y + rect.height <= height - controls.bottomBar,
        ).toBe(true);
        expect(rects.slice(0, index).some((other) => overlap(rectQuad(rect), rectQuad(other)))).toBe(false);
      }
      for (const { x, target } of boxes) expect(target.y + target.height).toBeLessThan(edgeAt(edge, x));
    }),
    SEEDED,
  );
});
