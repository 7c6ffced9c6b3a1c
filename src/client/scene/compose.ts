import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import type { Outcome } from '../../engine/payout.ts';
import { chipsInView, pickedChip, type ChipRail } from '../game/betting.ts';
import type { TableView } from '../game/presenter.ts';
import { faceUp, outcomeOfCards, shownOutcome, type ShownRound } from '../game/shown-round.ts';
import { totalsOf } from '../i18n/phrases.ts';
import { arrangeRound, type Arrangement } from '../layout/arrangement.ts';
import { fanCards, type Fan } from '../layout/card-fan.ts';
import { railPitch, railSlot } from '../layout/controls.ts';
import { bottomOf, centreOf, rightOf, type Rect } from '../layout/geometry.ts';
import { feltTextBounds } from '../layout/felt.ts';
import type { HandPlace, Tag } from '../layout/hand-places.ts';
import type { Layout } from '../layout/layout.ts';
import { BOX_RING_SIZE } from '../layout/sizes.ts';
import { chipFace, likelyWidth, roundStakeNodes, slipNodes } from './compose-stakes.ts';
import type { SceneContext } from './context.ts';
import { cardKey, DEALER, handIdOf, LAYERS, node, type Art, type SceneNode, type Tone } from './nodes.ts';

const TONES: Record<Outcome, Tone> = {
  blackjack: 'good',
  win: 'good',
  'even-money': 'good',
  push: 'even',
  lose: 'bad',
  bust: 'bad',
  surrender: 'bad',
};

/** Every node of a view, in its place. Pure: both `show` and `play` end on exactly this. */
export function compose(context: SceneContext, view: TableView): SceneNode[] {
  const { layout } = context;
  const { slip, rail, round, enlarged, paused } = view;
  const feltText = node(
    'felt-text',
    { kind: 'felt-text', size: 1 },
    centreOf(feltTextBounds(layout.feltText)),
    LAYERS.print,
  );
  const boxes = layout.boxes.map((place, box) =>
    node(`box ${box}`, { kind: 'box', size: layout.chip * BOX_RING_SIZE }, place, LAYERS.print),
  );
  if (round) {
    const arrangement = arrangeRound(layout, round, enlarged);
    const lit = round.stage === 'settled' ? enlarged : round.hands[round.active ?? -1]?.box;
    return [
      ...(arrangement.feltTextClear ? [feltText] : []),
      ...boxes.filter((_, box) => !arrangement.coveredBoxes.includes(box)),
      ...(typeof lit === 'number' ? [ring(layout, lit)] : []),
      ...dealerNodes(context, round, arrangement.dealer),
      ...arrangement.hands.flatMap((place, index) => handNodes(context, round, index, place)),
      ...vacancyNodes(round, arrangement),
      ...roundStakeNodes(context, round, arrangement, slip),
    ];
  }
  if (!rail) return [feltText, ...boxes];
  return [
    feltText,
    ...boxes,
    ...slipNodes(context, slip),
    ...(paused ? [] : railNodes(context, rail)),
    ...(slip.length === 0 && !paused ? bettingPrompt(context) : []),
  ];
}

function bettingPrompt({ layout, translator }: SceneContext): SceneNode[] {
  const art: Art = {
    kind: 'label',
    tone: 'prompt',
    text: translator.t('felt.invitation'),
    size: Math.round(layout.label * 1.25),
    maxWidth: layout.controls.table.width - 16,
  };
  return [
    node('prompt', art, layout.prompt, LAYERS.labels),
    ...layout.boxes.map((_, box) => ring(layout, box)),
  ];
}

function ring(layout: Layout, box: number): SceneNode {
  const art: Art = { kind: 'ring', size: layout.chip * BOX_RING_SIZE };
  return node(`ring ${box}`, art, at(layout.boxes, box), LAYERS.glow);
}

function railNodes(context: SceneContext, rail: ChipRail): SceneNode[] {
  const { controls } = context.layout;
  const size = Math.min(railPitch(controls) * (controls.sideways ? 0.76 : 0.84), controls.button * 0.78);
  return chipsInView(rail).map((value, slot, inView) => {
    const picked = value === pickedChip(rail);
    const { x, y } = railSlot(controls, slot, inView.length);
    const art: Art = {
      kind: 'rail-chip',
      chip: chipFace(context, value),
      picked,
      size: Math.round(size * (picked ? 1.2 : 1)),
    };
    return node(`rail ${value}`, art, { x, y: y - (picked ? size * 0.03 : 0) }, LAYERS.rail + Number(picked));
  });
}

function dealerNodes(context: SceneContext, round: ShownRound, zone: Rect): SceneNode[] {
  const { card: largest, label: size, receding } = context.layout;
  const fan = fanCards(zone, { count: round.dealer.length, largest, spread: 0.66 });
  const cards = faceUp(round.dealer);
  const outcome = outcomeOfCards(cards);
  const total = totalText(cards, round);
  const text = total + (outcome ? context.translator.t(`outcome.${outcome}`) : '');
  const width = receding ? Math.ceil(likelyWidth(size, text.slice(0, 12))) : zone.width;
  const place = receding
    ? { x: rightOf(fan.bounds) + size * 0.25 + width / 2, y: bottomOf(zone) - largest * 0.48 }
    : { x: centreOf(zone).x, y: bottomOf(zone) + size / 2 + 2 };
  const tag: Tag = { ...place, size, width, result: 'beside' };
  return [
    ...cardNodes(DEALER, round.dealer, fan),
    ...tagNodes(context, DEALER, tag, { total, outcome, tone: outcome === 'bust' ? 'bad' : 'plain' }),
  ];
}

function handNodes(
  context: SceneContext,
  round: ShownRound,
  index: number,
  { fan, tag }: HandPlace,
): SceneNode[] {
  const hand = at(round.hands, index);
  const handId = handIdOf(round, index);
  const active = index === round.active;
  const cards = fan ? cardNodes(handId, hand.cards, fan) : [];
  const halos = (active ? cards : []).map((card): SceneNode => ({
    ...card,
    key: `halo ${card.key}`,
    art: { kind: 'halo', size: card.art.size },
    layer: LAYERS.glow,
  }));
  const outcome = shownOutcome(round, index);
  const tone = active && outcome !== 'bust' ? 'active' : outcome ? TONES[outcome] : 'plain';
  return [
    ...halos,
    ...cards,
    ...tagNodes(context, handId, tag, { total: totalText(hand.cards, round), outcome, tone }),
  ];
}

/** Shows which of a box's hands the close-up holds. */
function vacancyNodes(round: ShownRound, { vacated }: Arrangement): SceneNode[] {
  if (!vacated || round.active === null) return [];
  const { fan, tag } = vacated;
  const art: Art = { kind: 'vacancy', size: fan ? Math.round(fan.card * 0.8) : Math.round(tag.size * 0.7) };
  const place = fan ? { x: tag.x, y: bottomOf(fan.bounds) - art.size * 0.7 } : tag;
  return [node(`vacancy ${handIdOf(round, round.active)}`, art, place, LAYERS.glow)];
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

function tagNodes(
  { translator }: SceneContext,
  handId: string,
  tag: Tag,
  { total, outcome, tone }: { total: string; outcome: Outcome | undefined; tone: Tone },
): SceneNode[] {
  if (total === '') return [];
  const { size, width, result } = tag;
  // Any width beyond what the text can need would only make another texture of the same picture.
  const label = (sizes: number): Omit<Art & { kind: 'label' }, 'text'> => ({
    kind: 'label',
    tone,
    size,
    maxWidth: Math.min(width, size * sizes),
  });
  const totalLabel = (art: Art): SceneNode => node(`total ${handId}`, art, tag, LAYERS.labels);
  if (!outcome || result === 'none') return [totalLabel({ ...label(3.5), text: total })];
  const text = translator.t(`outcome.${outcome}`);
  if (result === 'beside') return [totalLabel({ ...label(9), text, lead: total })];
  return [
    totalLabel({ ...label(3.5), text: total, tone: 'plain' }),
    node(`result ${handId}`, { ...label(9), text }, { x: tag.x, y: tag.y - size }, LAYERS.labels),
  ];
}
