import fc from 'fast-check';
import { expect } from 'vitest';
import { shownRoundOf } from '../../../src/client/game/shown-round.ts';
import { layoutFor } from '../../../src/client/layout/layout.ts';
import { compose } from '../../../src/client/scene/compose.ts';
import { handIdOf } from '../../../src/client/scene/nodes.ts';
import { DEFAULT_RULES, replay, viewOf } from '../../../src/engine/index.ts';
import { stakesOf, totalReturned, totalStaked } from '../../../src/engine/stakes.ts';
import { anyGame, playOut, SEEDED } from '../../engine/random-play.ts';
import * as HARD_ROUNDS from '../hard-rounds.ts';
import { settingFor, TABLE } from '../setting.ts';

// prettier-ignore
export const SIZES = [
  [320, 568], [360, 640], [375, 667], [390, 664], [390, 750], [390, 844], [412, 915], [600, 960], [768, 1024], [1080, 1920],
  [568, 320], [667, 375], [844, 300], [844, 390], [932, 430], [800, 600], [800, 800], [1024, 768], [1280, 720], [1366, 768],
  [1920, 1080], [2560, 1080], [3840, 2160],
];

// prettier-ignore
const WITH_STRIP = [[320, 568, 1], [320, 568, 2], [390, 664, 2], [568, 320, 1], [667, 375, 1], [844, 390, 1], [1280, 720, 1]];

/** Width, height, and the parts in the jurisdiction's strip. */
export const SCREENS = [...SIZES.map((size) => [...size, 0]), ...WITH_STRIP];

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
export function overlap(one, other) {
  const beyond = (a, b, axis) => a.every((mine) => b.every((theirs) => mine[axis] > theirs[axis]));
  // Most pairs are far apart, and this is much quicker to see.
  if (beyond(one, other, 0) || beyond(other, one, 0) || beyond(one, other, 1)) return false;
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

export const rectQuad = (rect) => quad(rect, 1, [0, 0, rect.width, rect.height]);
const rankOf = (card) => quad(card, card.art.size, [-0.47, -0.64, -0.21, -0.36]);
const suitsOf = (card) =>
  [
    [-0.44, -0.28, -0.24, -0.09],
    [0.27, -0.63, 0.43, -0.47],
  ].map((area) => quad(card, card.art.size, area));

/** A label is taken at the widest that its text could make it. */
function outlineOf(node) {
  const { kind, size, maxWidth, text, lead = '' } = node.art;
  if (kind === 'stack') return quad(node, size, [-0.5, -0.39, 0.5, 0.43]);
  if (kind !== 'label') return quad(node, size, [-0.5, -0.7, 0.5, 0.7]);
  const half = Math.min(maxWidth, size * (1.8 + 0.36 * (lead + text).length)) / 2;
  return quad(node, 1, [-half, -size / 2, half, size / 2]);
}

/** The least that a card of the hand in play measures, with no strip above the table. */
const LEAST_IN_PLAY = { '390×750': 80, '320×568': 60, '844×300': 60 };

/** Up to this many cards, the hand in play is larger than any other. A longer one may need the table's width. */
const USUAL_HAND = 5;

function faultsIn(context, round, enlarged) {
  const shown = shownRoundOf(viewOf(round));
  const nodes = compose(context, { slip: [], rail: null, round: shown, enlarged });
  return [
    ...overlapsIn(context, nodes),
    ...faultsInSizes(context, nodes, shown, enlarged),
    ...(enlarged === undefined ? faultsInMarks(context, nodes, shown) : []),
  ];
}

/** When a round is over, the signed figures on the felt add up to what it won or lost. */
function faultsInMarks({ translator }, nodes, round) {
  if (round.stage !== 'settled') return [];
  const marked = nodes
    .flatMap(({ key, art }) => (key.startsWith('amount') ? [art.lead, art.text] : []))
    .filter((text) => /^[+−]/.test(text ?? ''))
    .map((text) => Math.round(100 * Number(text.replace('−', '-').replaceAll('.', '').replace(',', '.'))))
    .reduce((sum, change) => sum + change, 0);
  const net = totalReturned(stakesOf(round)) - totalStaked(stakesOf(round));
  return marked === net
    ? []
    : [`the marks add up to ${translator.gain(marked)}, not ${translator.gain(net)}`];
}

function faultsInSizes({ layout: { width, height, controls } }, nodes, round, enlarged) {
  const cardsOf = (id) => nodes.filter(({ key }) => key.startsWith(`card ${id} `));
  return round.hands.flatMap((hand, index) => {
    const id = handIdOf(round, index);
    const cards = cardsOf(id);
    const size = cards[0]?.art.size;
    const others = nodes.filter((node) => node.key.startsWith('card') && !cards.includes(node));
    const inPlay = index === round.active;
    return [
      !nodes.some(({ key }) => key === `total ${id}`) && 'has no total',
      (inPlay || hand.box === enlarged) && cards.length < hand.cards.length && 'shows no cards',
      inPlay &&
        controls.strip === 0 &&
        size < LEAST_IN_PLAY[`${width}×${height}`] &&
        `is in play at ${size} px`,
      inPlay &&
        cards.length <= USUAL_HAND &&
        others.some(({ art }) => art.size >= size) &&
        'is not the largest',
    ]
      .filter(Boolean)
      .map((fault) => `hand ${id} ${fault}`);
  });
}

/** What is painted on the dealer's side and in sight, by name. */
export function equipmentOf({ sign, shoe, discard, tray, logo, controls: { table } }) {
  const trayTop = Math.max(tray.y, table.y);
  const shapes = {
    sign: rectQuad(sign),
    logo: rectQuad(logo),
    shoe: quad(shoe, shoe.card, [-0.62, -1.5, 0.62, 0.7]),
    'discard holder': quad(discard, discard.card, [-0.61, -0.8, 0.61, 0.85]),
    tray: rectQuad({ ...tray, y: trayTop, height: tray.y + tray.height - trayTop }),
  };
  return Object.entries(shapes).filter(([, shape]) => shape.some(([, y]) => y > table.y + 1));
}

export function isOnFeltText({ feltText }, [x, y]) {
  const inside = feltText.radius - Math.hypot(x - feltText.x, y - feltText.y);
  // The rules' lines are shorter than the band below them, and the name above them may be shorter still.
  const share = inside / feltText.height;
  const half = share > 0.7 ? feltText.nameWidth / 2 : feltText.halfWidth * (share > 0.3 ? 0.85 : 1);
  return Math.abs(x - feltText.x) < half && inside > 2 && share < 0.95;
}

export const isOffTable = ({ controls: { table } }, [x, y]) =>
  x < table.x || x > table.x + table.width || y < table.y || y > table.y + table.height;

export function overlapsIn({ layout }, nodes) {
  const printed = nodes.some(({ key }) => key === 'felt-text');
  const solid = nodes.filter(({ art }) => ['card', 'back', 'label', 'stack'].includes(art.kind));
  const obstacles = equipmentOf(layout);
  const handId = ({ key }) =>
    key
      .split(' ')
      .slice(1, /^card/.test(key) ? 2 : 3)
      .join(' ');
  const faults = [];
  const outlines = new Map(solid.map((node) => [node, outlineOf(node)]));
  for (const [node, outline] of outlines) {
    if (outline.some((corner) => isOffTable(layout, corner))) faults.push(`${node.key} is clipped`);
    if (printed && outline.some((corner) => isOnFeltText(layout, corner)))
      faults.push(`${node.key} is on the felt's text`);
    for (const [name, shape] of obstacles)
      if (overlap(outline, shape)) faults.push(`${node.key} is on the ${name}`);
    const others = solid.filter((other) => other !== node);
    if (node.art.kind === 'card') {
      const above = others.filter((other) => other.layer > node.layer).map((other) => outlines.get(other));
      const hidden = (area) => above.some((shape) => overlap(area, shape));
      if (hidden(rankOf(node))) faults.push(`the rank of ${node.key} is hidden`);
      if (suitsOf(node).every(hidden)) faults.push(`the suit of ${node.key} is hidden`);
      if (node.art.size < 24) faults.push(`${node.key} is ${node.art.size} px wide`);
    }
    for (const other of others.filter(({ key }) => key > node.key)) {
      if (!overlap(outline, outlines.get(other))) continue;
      // A hand's cards lie on each other, and an amount may touch the rim of its own chips.
      const kinds = [node, other].map(({ art }) => art.kind.replace('back', 'card')).sort();
      const mayTouch =
        handId(node) === handId(other) &&
        ['card,card', 'stack,stack', 'label,stack'].includes(kinds.join()) &&
        ![node, other].some(({ key }) => /^(total|result)/.test(key));
      if (!mayTouch) faults.push(`${node.key} overlaps ${other.key}`);
    }
  }
  return faults;
}

/** At each step, and at the end with each box enlarged. */
function faultsInRound(context, steps) {
  const boxes = new Set(steps.at(-1).hands.map(({ box }) => box));
  const enlarged = [...boxes].flatMap((box) =>
    faultsIn(context, steps.at(-1), box).map((fault) => `${fault}, with box ${box} enlarged`),
  );
  return [...new Set([...steps.flatMap((round) => faultsIn(context, round)), ...enlarged])];
}

export function everyStepOf({ cards, actions, rules = DEFAULT_RULES }) {
  const bets = [123456750, 987654350, 555555550, 1000, 2550].slice(0, rules.boxes ?? 3);
  const sideBets = rules.sideBets && { pairs: bets.map(() => 500), poker: bets.map(() => 1250) };
  const record = { rules, bets, sideBets, cards: cards.split(/\s+/) };
  const list = actions.split(' ');
  return [...list.keys(), list.length].map(
    (count) => replay({ ...record, actions: list.slice(0, count) }).round,
  );
}

export async function expectHardRoundsReadable(width, height, strip) {
  for (const [name, hard] of Object.entries(HARD_ROUNDS)) {
    const context = await settingFor(width, height, 'ro', strip, hard.rules);
    expect(faultsInRound(context, everyStepOf(hard)), name).toEqual([]);
  }
}

export async function expectRandomRoundsReadable(width, height, strip) {
  const { translator } = await settingFor(width, height, 'ro');
  fc.assert(
    fc.property(anyGame, (game) => {
      const { rules } = game;
      const context = {
        translator,
        table: { ...TABLE, rules },
        layout: layoutFor(width, height, strip, rules),
      };
      expect(
        faultsInRound(
          context,
          playOut(game).map(({ round }) => round),
        ),
      ).toEqual([]);
    }),
    { ...SEEDED, numRuns: 60, endOnFailure: true },
  );
}
