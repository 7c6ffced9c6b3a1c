import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import type { Outcome } from '../../engine/payout.ts';
import { stakesOf } from '../../engine/stakes.ts';
import { betsOn, chipsInView, pickedChip, type BetSlip, type ChipRail } from '../game/betting.ts';
import type { TableView } from '../game/presenter.ts';
import {
  faceUp,
  outcomeOfCards,
  shownOutcome,
  sideOf,
  type ShownRound,
  type Side,
} from '../game/shown-round.ts';
import { totalsOf } from '../i18n/phrases.ts';
import { fanCards, type Fan } from '../layout/card-fan.ts';
import { railPitch, railSlot } from '../layout/controls.ts';
import { bottomOf, centreOf, type Rect } from '../layout/geometry.ts';
import { BOX_RING_SIZE, type Layout } from '../layout/layout.ts';
import { chipFace, stakeNodes } from './compose-stakes.ts';
import type { SceneContext } from './context.ts';
import { cardKey, DEALER, handIdFor, LAYERS, node, type Art, type SceneNode, type Tone } from './nodes.ts';

const TONES: Record<Outcome, Tone> = {
  blackjack: 'good',
  win: 'good',
  'even-money': 'good',
  push: 'even',
  lose: 'bad',
  bust: 'bad',
  surrender: 'bad',
};

/** The width, in label heights, that a total and a result need side by side. */
const ONE_LINE_LABEL_WIDTH = 5;
const MIN_READABLE_CARD = 34;

/** Every node of a view, in its place. Pure: both `show` and `play` end on exactly this. */
export function compose(context: SceneContext, { slip, rail, round, paused }: TableView): SceneNode[] {
  if (round) {
    return [
      ...dealerNodes(context, round),
      ...round.hands.flatMap((_, index) => handNodes(context, round, index, slip)),
    ];
  }
  if (!rail) return [];
  return [
    ...betsOn(slip, context.layout.boxes.length).bets.flatMap((amount, box) =>
      stakeNodes(context, { kind: 'main', box, amount, returned: undefined }, 'whole', slip),
    ),
    ...(paused ? [] : railNodes(context, rail)),
    ...(slip.length === 0 && !paused ? bettingPrompt(context) : []),
  ];
}

function bettingPrompt({ layout, translator }: SceneContext): SceneNode[] {
  const { zone } = at(layout.boxes, layout.boxes.length >> 1);
  const size = Math.round(layout.label * 1.25);
  const art: Art = {
    kind: 'label',
    tone: 'prompt',
    text: translator.t('felt.invitation'),
    size,
    maxWidth: layout.width - 16,
  };
  return [
    node('prompt', art, { x: centreOf(zone).x, y: bottomOf(zone) - layout.card * 0.6 }, LAYERS.labels),
    ...layout.boxes.map((_, box) => ring(layout, box)),
  ];
}

function ring(layout: Layout, box: number): SceneNode {
  const art: Art = { kind: 'ring', size: layout.chip * BOX_RING_SIZE };
  return node(`ring ${box}`, art, at(layout.boxes, box), LAYERS.glow);
}

function railNodes(context: SceneContext, rail: ChipRail): SceneNode[] {
  const { controls } = context.layout;
  const size = Math.min(railPitch(controls) * 0.84, controls.centre.height * 0.72);
  return chipsInView(rail).map((value, slot, inView) => {
    const picked = value === pickedChip(rail);
    const { x, y } = railSlot(controls, slot, inView.length);
    const art: Art = {
      kind: 'rail-chip',
      chip: chipFace(context, value),
      picked,
      size: Math.round(size * (picked ? 1.2 : 1)),
    };
    return node(`rail ${value}`, art, { x, y: y - (picked ? size * 0.1 : 0) }, LAYERS.rail + Number(picked));
  });
}

function dealerNodes(context: SceneContext, round: ShownRound): SceneNode[] {
  const { dealer: zone, card: largest } = context.layout;
  const fan = fanCards(zone, { count: round.dealer.length, largest, spread: 0.66 });
  const cards = faceUp(round.dealer);
  const outcome = outcomeOfCards(cards);
  const tone = outcome === 'bust' ? 'bad' : 'plain';
  return [
    ...cardNodes(DEALER, round.dealer, fan),
    ...handLabels(context, DEALER, zone, { total: totalText(cards, round), outcome, tone }),
  ];
}

function handNodes(context: SceneContext, round: ShownRound, index: number, slip: BetSlip): SceneNode[] {
  const { layout } = context;
  const hand = at(round.hands, index);
  const side = sideOf(round, index);
  const handId = handIdFor(hand.box, side === 'second');
  const zone = zoneOf(layout, hand.box, side);
  const active = index === round.active;

  // A narrow hand has its result over its total, and lifts its cards to keep their indexes clear of it.
  const lift = zone.width < layout.label * ONE_LINE_LABEL_WIDTH ? layout.label * 0.6 : 0;
  const options = { count: hand.cards.length, doubled: hand.doubled, largest: layout.card, spread: 0.38 };
  const fanWithHeadroom = (headroom: number): Fan =>
    fanCards({ ...zone, y: zone.y - headroom, height: zone.height + headroom - lift }, options);
  const belowFeltText = fanWithHeadroom(0);
  const cramped = belowFeltText.card < Math.max(MIN_READABLE_CARD, layout.card * 0.5);
  const fan = cramped ? fanWithHeadroom(at(layout.boxes, hand.box).headroom) : belowFeltText;
  const cards = cardNodes(handId, hand.cards, fan);
  const halos = cards.map((card): SceneNode => ({
    ...card,
    key: `halo ${card.key}`,
    art: { kind: 'halo', size: fan.card },
    layer: LAYERS.glow,
  }));
  const outcome = shownOutcome(round, index);
  const tone = active && outcome !== 'bust' ? 'active' : outcome ? TONES[outcome] : 'plain';
  return [
    ...(active ? [ring(layout, hand.box), ...halos] : []),
    ...cards,
    ...handLabels(context, handId, zone, { total: totalText(hand.cards, round), outcome, tone }),
    ...stakesOf({ hands: [hand] })
      .filter(({ kind }) => !(kind === 'insurance' && round.insuranceLost))
      .flatMap((stake) => stakeNodes(context, stake, side, slip)),
  ];
}

/** Play runs from right to left, so the first hand of a split takes the right half. */
function zoneOf(layout: Layout, box: number, side: Side): Rect {
  const { zone } = at(layout.boxes, box);
  const width = side === 'whole' ? zone.width : zone.width / 2;
  const margin = Math.max(2, width * 0.03);
  return { ...zone, x: zone.x + (side === 'first' ? width : 0) + margin, width: width - 2 * margin };
}

function cardNodes(handId: string, cards: readonly (Card | null)[], { card: size, poses }: Fan): SceneNode[] {
  return cards.map((card, index) => ({
    ...at(poses, index),
    key: cardKey(handId, index),
    art: card ? { kind: 'card', card, size } : { kind: 'back', lifted: 0, size },
    layer: LAYERS.cards + index,
  }));
}

function totalText(cards: readonly Card[], round: ShownRound): string {
  const { low, high } = totalsOf(cards, round);
  if (high === 0) return '';
  return low === undefined ? `${high}` : `${low} / ${high}`;
}

function handLabels(
  { layout: { label: size }, translator }: SceneContext,
  handId: string,
  zone: Rect,
  { total, outcome, tone }: { total: string; outcome: Outcome | undefined; tone: Tone },
): SceneNode[] {
  if (total === '') return [];
  const place = { x: centreOf(zone).x, y: bottomOf(zone) + size * 0.04 };
  const label = { kind: 'label', tone, size, maxWidth: zone.width + 2 } as const;
  const totalLabel = (art: Art): SceneNode => node(`total ${handId}`, art, place, LAYERS.labels);
  if (!outcome) return [totalLabel({ ...label, text: total })];
  const text = translator.t(`outcome.${outcome}`);
  if (zone.width >= size * ONE_LINE_LABEL_WIDTH) return [totalLabel({ ...label, text, lead: total })];
  return [
    totalLabel({ ...label, text: total, tone: 'plain' }),
    node(`result ${handId}`, { ...label, text }, { x: place.x, y: place.y - size }, LAYERS.labels),
  ];
}
