import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shownRoundOf } from '../../../src/client/game/shown-round.ts';
import { railPitch } from '../../../src/client/layout/controls.ts';
import { edgeAt, layoutFor } from '../../../src/client/layout/layout.ts';
import { compose } from '../../../src/client/scene/compose.ts';
import { DEFAULT_RULES, replay, viewOf } from '../../../src/engine/index.ts';
import { anyGame, playOut, SEEDED } from '../../engine/random-play.ts';
import { INSURED, LONG_HANDS, SIX_HANDS } from '../hard-rounds.ts';
import { settingFor } from '../setting.ts';

// prettier-ignore
const SIZES = [
  [320, 568], [360, 640], [375, 667], [390, 664], [390, 844], [412, 915], [600, 960], [768, 1024], [1080, 1920],
  [568, 320], [667, 375], [844, 390], [932, 430], [800, 600], [800, 800], [1024, 768], [1280, 720], [1366, 768],
  [1920, 1080], [2560, 1080], [3840, 2160],
];

/** The corners of a rectangle given about a pose, in units of `size`. */
function quad({ x, y, rotation = 0 }, size, [left, top, right, bottom]) {
  const [cos, sin] = [Math.cos(rotation) * size, Math.sin(rotation) * size];
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ].map(([a, d]) => [x + a * cos - d * sin, y + a * sin + d * cos]);
}

/** Separating axes. Touching within half a pixel is not overlapping. */
function overlap(one, other) {
  return [one, other].every((shape) =>
    [0, 1].every((side) => {
      const axis = [shape[side + 1][0] - shape[side][0], shape[side + 1][1] - shape[side][1]];
      const [a, b] = [one, other].map((corners) =>
        corners.map(([x, y]) => (x * axis[0] + y * axis[1]) / Math.hypot(...axis)),
      );
      return Math.max(...a) > Math.min(...b) + 0.5 && Math.max(...b) > Math.min(...a) + 0.5;
    }),
  );
}

const rectQuad = (rect) => quad(rect, 1, [0, 0, rect.width, rect.height]);
const rankOf = (card) => quad(card, card.art.size, [-0.47, -0.64, -0.21, -0.36]);
const suitsOf = (card) =>
  [
    [-0.44, -0.28, -0.24, -0.09],
    [0.27, -0.63, 0.43, -0.47],
  ].map((area) => quad(card, card.art.size, area));

/** A tag is taken at the widest that its text could make it. */
function outlineOf(piece) {
  const { kind, size, maxWidth, text, lead = '' } = piece.art;
  if (kind === 'stack') return quad(piece, size, [-0.5, -0.43, 0.5, 0.43]);
  if (kind !== 'label') return quad(piece, size, [-0.5, -0.7, 0.5, 0.7]);
  const half = Math.min(maxWidth, size * (1.8 + 0.36 * (lead + text).length)) / 2;
  return quad(piece, 1, [-half, -size / 2, half, size / 2]);
}

function faultsIn(setting, round) {
  const { width, controls, sign, shoe } = setting.layout;
  const pieces = compose(setting, { slip: [], rail: null, round: shownRoundOf(viewOf(round)) });
  const solid = pieces.filter(({ art }) => ['card', 'back', 'label', 'stack'].includes(art.kind));
  const furniture = { sign: rectQuad(sign), shoe: quad(shoe, shoe.card, [-0.62, -1.78, 0.62, 0.7]) };
  const seat = ({ key }) => key.split(' ')[1];
  const faults = [];
  for (const piece of solid) {
    const outline = outlineOf(piece);
    if (outline.some(([x, y]) => x < 0 || x > width || y < controls.topBar || y > controls.centre.y))
      faults.push(`${piece.key} is clipped`);
    for (const [name, shape] of Object.entries(furniture))
      if (overlap(outline, shape)) faults.push(`${piece.key} is on the ${name}`);
    const others = solid.filter((other) => other !== piece);
    if (piece.art.kind === 'card') {
      const above = others.filter((other) => other.layer > piece.layer).map(outlineOf);
      const hidden = (area) => above.some((shape) => overlap(area, shape));
      if (hidden(rankOf(piece))) faults.push(`the rank of ${piece.key} is hidden`);
      if (suitsOf(piece).every(hidden)) faults.push(`the suit of ${piece.key} is hidden`);
      if (piece.art.size < (controls.strip > 0 ? 23 : 25))
        faults.push(`${piece.key} is ${piece.art.size} px wide`);
    }
    for (const other of others.filter(({ key }) => key > piece.key)) {
      const mayTouch =
        seat(piece) === seat(other) && !(piece.art.kind === 'label' && other.art.kind === 'label');
      if (!mayTouch && overlap(outline, outlineOf(other))) faults.push(`${piece.key} overlaps ${other.key}`);
    }
  }
  return faults;
}

function everyStepOf({ cards, actions }) {
  const record = { rules: DEFAULT_RULES, bets: [123456750, 987654350, 555555550], cards: cards.split(/\s+/) };
  const list = actions.split(' ');
  return [...list.keys(), list.length].map(
    (count) => replay({ ...record, actions: list.slice(0, count) }).round,
  );
}

test('the hard rounds are as hard as they say', () => {
  const counts = (hard) => {
    const { hands, dealer, phase } = everyStepOf(hard).at(-1);
    return [phase, dealer.length, ...hands.map(({ cards }) => cards.length)];
  };
  expect(counts(SIX_HANDS)).toEqual(['settled', 9, 12, 3, 3, 3, 3, 2]);
  expect(counts(LONG_HANDS)).toEqual(['settled', 12, 12, 2, 2]);
});

// prettier-ignore
const WITH_STRIP = [[320, 568, 1], [320, 568, 2], [390, 664, 2], [568, 320, 1], [667, 375, 1], [844, 390, 1], [1280, 720, 1]];

describe.each([...SIZES.map((size) => [...size, 0]), ...WITH_STRIP])(
  'at %i×%i, with %i parts in the strip',
  (width, height, strip) => {
    test.each(Object.entries({ SIX_HANDS, LONG_HANDS, INSURED }))(
      '%s is readable at every step',
      async (_name, hard) => {
        const setting = await settingFor(width, height, 'ro', strip);
        expect([...new Set(everyStepOf(hard).flatMap((round) => faultsIn(setting, round)))]).toEqual([]);
      },
    );

    test('random rounds are readable at every step', async () => {
      const setting = await settingFor(width, height, 'ro', strip);
      fc.assert(
        fc.property(anyGame, (game) => {
          expect(playOut(game).flatMap(({ round }) => faultsIn(setting, round))).toEqual([]);
        }),
        { ...SEEDED, numRuns: 60, endOnFailure: true },
      );
    });
  },
);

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

test('a frame too small to play in still gives every piece a place and a size', async () => {
  const round = shownRoundOf(viewOf(everyStepOf(SIX_HANDS).at(-1)));
  for (const size of [
    [240, 240],
    [300, 240],
    [240, 2000],
    [2000, 240],
  ]) {
    const pieces = compose(await settingFor(...size, 'en', 2), { slip: [], rail: null, round });
    expect(pieces.filter(({ x, y, art }) => !(Number.isFinite(x + y) && art.size > 0))).toEqual([]);
  }
});
