import fc from 'fast-check';
import { expect, test } from 'vitest';
import { edgeDepth } from '../../../src/client/layout/felt.ts';
import { layoutFor } from '../../../src/client/layout/layout.ts';
import { compose } from '../../../src/client/scene/compose.ts';
import { rulesOfTitle, TITLE_NAMES } from '../../../src/config/titles.ts';
import { anyRules, SEEDED } from '../../engine/random-play.ts';
import {
  equipmentOf,
  isOffTable,
  isOnFeltText,
  overlap,
  overlapsIn,
  rectQuad,
  SCREENS,
} from '../scene/readability.ts';
import { settingFor } from '../setting.ts';

const edgeAt = ({ x: centre, y, radiusX, radiusY }, x) =>
  y + radiusY * edgeDepth(Math.abs(x - centre) / radiusX);

test('at every size each box and side bet has a target on the felt, apart from the others and large enough', () => {
  const anyScreen = fc
    .tuple(fc.integer({ min: 320, max: 3840 }), fc.integer({ min: 320, max: 2160 }), fc.nat(2))
    .filter(([w, h]) => Math.max(w, h) >= 568);
  fc.assert(
    fc.property(fc.oneof(anyScreen, fc.constantFrom(...SCREENS)), anyRules, (screen, rules) => {
      const {
        controls: { table },
        boxes,
        edge,
        sign,
      } = layoutFor(...screen, rules);
      const targets = boxes.flatMap(({ target, sideTargets }) => [target, ...Object.values(sideTargets)]);
      expect(targets).toHaveLength((rules.boxes ?? 3) * (1 + Object.keys(rules.sideBets ?? {}).length));
      const faulty = targets.filter(
        ({ x, y, width, height }, index) =>
          Math.min(width, height) < 44 ||
          x < table.x ||
          x + width > table.x + table.width ||
          y + height > Math.min(edgeAt(edge, x + width / 2), table.y + table.height) ||
          [sign, ...targets.slice(0, index)].some((other) =>
            overlap(rectQuad(targets[index]), rectQuad(other)),
          ),
      );
      expect(faulty).toEqual([]);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

test.each(SCREENS)(
  'chips on every spot lie apart at %i×%i, with %i parts in the strip',
  async (width, height, strip) => {
    for (const title of ['side-bets', 'multihand']) {
      const context = await settingFor(width, height, 'de', strip, rulesOfTitle(title));
      const full = context.layout.boxes.flatMap((_, box) =>
        ['main', 'pairs', 'poker'].map((kind) => ({ box, kind, value: 50000 })),
      );
      for (const slip of [[], full]) {
        const nodes = compose(context, { slip, rail: { chips: [100], first: 0, picked: 0 }, round: null });
        expect(overlapsIn(context, nodes)).toEqual([]);
      }
    }
  },
);

test.each([...SCREENS, [500, 460, 0], [800, 450, 0]])(
  'the sign, logo, shoe, tray and discard holder are whole and apart at %i×%i, with %i parts in the strip',
  (width, height, strip) => {
    const faults = TITLE_NAMES.flatMap((title) => {
      const layout = layoutFor(width, height, strip, rulesOfTitle(title));
      const equipment = equipmentOf(layout);
      const targets = layout.boxes
        .flatMap(({ target, sideTargets }) => [target, ...Object.values(sideTargets)])
        .map((target) => ['a box', rectQuad(target)]);
      return [
        layout.logo.height < 20 && `the logo is ${layout.logo.height} px high`,
        layout.receding && equipment.length < 5 && 'something is out of sight',
        edgeAt(layout.edge, width / 2) + layout.rail >
          layout.controls.table.y + layout.controls.table.height + 0.01 && 'the rail runs under the controls',
        ...equipment.flatMap(([name, shape], index) => [
          shape.some((corner) => isOffTable(layout, corner)) && `the ${name} is cut off`,
          shape.some((corner) => isOnFeltText(layout, corner)) && `the ${name} is on the felt's text`,
          ...[...equipment.slice(0, index), ...targets].map(
            ([other, place]) => overlap(shape, place) && `the ${name} is on ${other}`,
          ),
        ]),
      ]
        .filter(Boolean)
        .map((fault) => `${title}: ${fault}`);
    });
    expect(faults).toEqual([]);
  },
);
