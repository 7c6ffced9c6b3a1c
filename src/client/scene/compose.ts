import type { Card } from '../../engine/cards.ts';
import type { Outcome } from '../../engine/payout.ts';
import { at } from '../../engine/errors.ts';

import { betsOn, type BetSlip } from '../game/bet-slip.ts';
import { chipsInView, pickedChip, type ChipRail } from '../game/chip-rail.ts';
import type { TableView } from '../game/cues.ts';
import { faceUp, sideOf, type ShownRound, type Side } from '../game/shown-round.ts';
import { plainToSee, standingOf } from '../game/verdict.ts';
import { totalsOf } from '../i18n/phrases.ts';

import { railPitch, railSlot } from '../layout/controls.ts';
import { fan, type Fan } from '../layout/fan.ts';
import { bottomOf, centreOf, type Rect } from '../layout/geometry.ts';
import { RING, type Layout } from '../layout/layout.ts';

import { cardKey, DEALER, LAYERS, piece, seatKey, type Art, type Piece, type Tone } from './pieces.ts';
import type { Setting } from './setting.ts';
import { insurancePieces, stakePieces } from './stakes.ts';

const TONES: Record<Outcome, Tone> = {
  blackjack: 'good',
  win: 'good',
  'even-money': 'good',
  push: 'even',
  lose: 'bad',
  bust: 'bad',
};

/** The width, in tag heights, that a total and a result need side by side. */
const ONE_LINE_TAG = 5;
const SMALL_CARD = 34;

/** Every piece of a view, in its place. Pure: both `show` and `play` end on exactly this. */
export function compose(setting: Setting, { slip, rail, round, held }: TableView): Piece[] {
  if (round) {
    return [
      ...dealerPieces(setting, round),
      ...round.hands.flatMap((_, index) => handPieces(setting, round, index, slip)),
    ];
  }
  if (!rail) return [];
  return [
    ...betsOn(slip).flatMap((stake, box) =>
      stake > 0 ? stakePieces(setting, { box, stake, cards: [] }, 'whole', slip) : [],
    ),
    ...(held ? [] : railPieces(setting, rail)),
    ...(slip.length === 0 && !held ? invitation(setting) : []),
  ];
}

function invitation({ layout, words }: Setting): Piece[] {
  const { zone } = at(layout.boxes, 1);
  const size = Math.round(layout.tag * 1.25);
  const art: Art = {
    kind: 'tag',
    tone: 'prompt',
    text: words.t('felt.invitation'),
    size,
    maxWidth: layout.width - 16,
  };
  return [
    piece('invitation', art, { x: centreOf(zone).x, y: bottomOf(zone) - layout.card * 0.6 }, LAYERS.tags),
    ...layout.boxes.map((_, box) => ring(layout, box)),
  ];
}

function ring(layout: Layout, box: number): Piece {
  return piece(`ring ${box}`, { kind: 'ring', size: layout.chip * RING }, at(layout.boxes, box), LAYERS.glow);
}

function railPieces({ layout: { controls }, chips }: Setting, rail: ChipRail): Piece[] {
  const usual = Math.min(railPitch(controls) * 0.84, controls.centre.height * 0.72);
  return chipsInView(rail).map((value, slot, inView) => {
    const picked = value === pickedChip(rail);
    const { x, y } = railSlot(controls, slot, inView.length);
    const art: Art = {
      kind: 'rail-chip',
      chip: chips.face(value),
      picked,
      size: Math.round(usual * (picked ? 1.2 : 1)),
    };
    return piece(
      `rail ${value}`,
      art,
      { x, y: y - (picked ? usual * 0.1 : 0) },
      LAYERS.rail + Number(picked),
    );
  });
}

function dealerPieces(setting: Setting, round: ShownRound): Piece[] {
  const { dealer: zone, card: largest } = setting.layout;
  const laid = fan(zone, { count: round.dealer.length, doubled: false, largest, spread: 0.66 });
  const cards = faceUp(round.dealer);
  const standing = plainToSee(cards);
  const tone = standing === 'bust' ? 'bad' : 'plain';
  return [
    ...cardPieces(DEALER, round.dealer, laid),
    ...handTags(setting, DEALER, zone, { total: totalText(cards, round), standing, tone }),
  ];
}

function handPieces(setting: Setting, round: ShownRound, index: number, slip: BetSlip): Piece[] {
  const { layout } = setting;
  const hand = at(round.hands, index);
  const side = sideOf(round, index);
  const seat = seatKey(hand.box, side === 'second');
  const zone = zoneOf(layout, hand.box, side);
  const active = index === round.active;

  // A narrow hand has its result over its total, and lifts its cards to keep their indexes clear of it.
  const lift = zone.width < layout.tag * ONE_LINE_TAG ? layout.tag * 0.6 : 0;
  const options = {
    count: hand.cards.length,
    doubled: hand.doubled ?? false,
    largest: layout.card,
    spread: 0.38,
  };
  const within = (headroom: number): Fan =>
    fan({ ...zone, y: zone.y - headroom, height: zone.height + headroom - lift }, options);
  const clearOfPrint = within(0);
  const cramped = clearOfPrint.card < Math.max(SMALL_CARD, layout.card * 0.5);
  const laid = cramped ? within(at(layout.boxes, hand.box).headroom) : clearOfPrint;
  const cards = cardPieces(seat, hand.cards, laid);
  const halos = cards.map((card): Piece => ({
    ...card,
    key: `halo ${card.key}`,
    art: { kind: 'halo', size: laid.card },
    layer: LAYERS.glow,
  }));
  const standing = standingOf(round, index);
  const tone = active && standing !== 'bust' ? 'active' : standing ? TONES[standing] : 'plain';
  return [
    ...(active ? [ring(layout, hand.box), ...halos] : []),
    ...cards,
    ...handTags(setting, seat, zone, { total: totalText(hand.cards, round), standing, tone }),
    ...stakePieces(setting, hand, side, slip),
    ...(round.insuranceLost ? [] : insurancePieces(setting, hand)),
  ];
}

/** Play runs from right to left, so the first hand of a split takes the right half. */
function zoneOf(layout: Layout, box: number, side: Side): Rect {
  const { zone } = at(layout.boxes, box);
  const width = side === 'whole' ? zone.width : zone.width / 2;
  const margin = Math.max(2, width * 0.03);
  return { ...zone, x: zone.x + (side === 'first' ? width : 0) + margin, width: width - 2 * margin };
}

function cardPieces(seat: string, cards: readonly (Card | null)[], { card: size, poses }: Fan): Piece[] {
  return cards.map((card, index) => ({
    ...at(poses, index),
    key: cardKey(seat, index),
    art: card ? { kind: 'card', card, size } : { kind: 'back', lifted: 0, size },
    layer: LAYERS.cards + index,
  }));
}

function totalText(cards: readonly Card[], round: ShownRound): string {
  const { low, high } = totalsOf(cards, round);
  if (high === 0) return '';
  return low === undefined ? `${high}` : `${low} / ${high}`;
}

function handTags(
  { layout: { tag: size }, words }: Setting,
  seat: string,
  zone: Rect,
  { total, standing, tone }: { total: string; standing: Outcome | undefined; tone: Tone },
): Piece[] {
  if (total === '') return [];
  const place = { x: centreOf(zone).x, y: bottomOf(zone) + size * 0.04 };
  const tag = { kind: 'tag', tone, size, maxWidth: zone.width + 2 } as const;
  const totalTag = (art: Art): Piece => piece(`total ${seat}`, art, place, LAYERS.tags);
  if (!standing) return [totalTag({ ...tag, text: total })];
  const text = words.t(`outcome.${standing}`);
  if (zone.width >= size * ONE_LINE_TAG) return [totalTag({ ...tag, text, lead: total })];
  return [
    totalTag({ ...tag, text: total, tone: 'plain' }),
    piece(`result ${seat}`, { ...tag, text }, { x: place.x, y: place.y - size }, LAYERS.tags),
  ];
}
