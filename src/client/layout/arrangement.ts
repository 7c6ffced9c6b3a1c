// Shares the table out among the hands of a round. The hand in play is large. It grows where it lies if its
// box has the room, and otherwise moves to the close-up, while the other hands become small fans.
import { at } from '../../engine/errors.ts';
import { sum } from '../game/betting.ts';
import { extraBetsOf, shownOutcome, type ExtraBet, type ShownRound } from '../game/shown-round.ts';
import { CARD_HEIGHT, MIN_CARD } from './card-fan.ts';
import { feltTextBottom } from './felt.ts';
import { bottomOf, centreOf, clamp, rectBetween, rightOf, type Rect } from './geometry.ts';
import {
  areaOf,
  cellsAcross,
  placeHand,
  placeHands,
  smallestIn,
  TAG_WIDTH,
  tagRows,
  widthWanted,
  type BoxOfHands,
  type HandPlace,
  type HandShape,
} from './hand-places.ts';
import type { Layout } from './layout.ts';
import { MIN_TAG, tagRoom } from './sizes.ts';

/** What one line shows. `both` is a box's two side bets, lost and marked as one for want of room. */
export type LineBet = ExtraBet & { readonly both?: true };

export interface Arrangement {
  readonly dealer: Rect;
  readonly hands: readonly HandPlace[];
  /** The place among its box's hands that the hand in the close-up has left. */
  readonly vacated?: HandPlace;
  /** Each has a line of its own, between its box and the box's cards. */
  readonly extras: readonly { readonly bet: LineBet; readonly line: Rect }[];
  /** No card or tag lies on the felt's text. */
  readonly feltTextClear: boolean;
  /** Boxes that are not in the round, and that a neighbour's hands have spread over. */
  readonly coveredBoxes: readonly number[];
}

/** A box that is in the round. Its room takes in half the way to the next such box on each side. */
type Group = BoxOfHands & Pick<Arrangement, 'extras'>;

export function arrangeRound(layout: Layout, round: ShownRound, enlarged?: number | null): Arrangement {
  const box = round.stage === 'settled' ? enlarged : null;
  // A side bet on a spot of its own needs a line only to name what it has won.
  const bets = extraBetsOf(round).filter(
    ({ kind, returned }) => kind === 'insurance' || !layout.spotsBeside || returned,
  );
  const arrangement = arrangeGroups(layout, round, groupsOf(layout, round, bets, box));
  // The cards that the player has asked to see come before the other bets' lines.
  const cramped = round.hands.some((hand, index) => hand.box === box && !at(arrangement.hands, index).fan);
  return cramped ? arrangeGroups(layout, round, groupsOf(layout, round, [], box)) : arrangement;
}

function arrangeGroups(layout: Layout, round: ShownRound, groups: readonly Group[]): Arrangement {
  const extras = groups.flatMap((group) => group.extras);
  const focus = groups.find(({ hands }) => hands.some(({ large }) => large));
  const grown = focus && growInPlace(layout, focus);
  const closeUp = focus && !grown ? withCloseUp(layout, groups, focus, round) : undefined;
  const others = closeUp
    ? []
    : atRest(
        layout,
        groups.filter((group) => group !== focus),
        round.stage === 'settled',
      );
  const hands = closeUp?.hands ?? groups.flatMap((group) => (group === focus ? grown : others.shift()) ?? []);

  const { feltText, dealer, label, boxes, receding } = layout;
  const areas = hands.map(areaOf);
  const feltTextClear =
    !closeUp &&
    feltText.y + feltText.radius - feltText.height >= bottomOf(dealer) + (receding ? 0 : label) &&
    [...areas, ...extras.map(({ line }) => line)].every(
      (area) => area.y >= feltTextBottom(feltText, area.x, rightOf(area)),
    );
  const coveredBoxes = boxes.flatMap(({ target }, box) => {
    const covered = areas.some(
      (area) => area.x < rightOf(target) && rightOf(area) > target.x && bottomOf(area) > target.y + 2,
    );
    return covered && !round.hands.some((hand) => hand.box === box) ? box : [];
  });
  return { dealer, hands, ...closeUp, extras, feltTextClear, coveredBoxes };
}

function isLostSideBet({ kind, returned }: ExtraBet): boolean {
  return kind !== 'insurance' && returned === 0;
}

function joinLostSideBets(bets: readonly ExtraBet[]): readonly LineBet[] {
  const [first, second] = bets.filter(isLostSideBet);
  if (!first || !second) return bets;
  const both = { ...first, amount: first.amount + second.amount, both: true } as const;
  return [both, ...bets.filter((bet) => !isLostSideBet(bet))];
}

function groupsOf(
  layout: Layout,
  round: ShownRound,
  bets: readonly ExtraBet[],
  enlarged?: number | null,
): Group[] {
  const { boxes, label, amount, spotsBeside } = layout;
  const inRound = boxes.flatMap((place, box) =>
    round.hands.some((hand) => hand.box === box) ? { ...place, box } : [],
  );
  return inRound.map(({ box, x, zone }, order) => {
    const [toRight, toLeft] = [inRound[order - 1], inRound[order + 1]];
    const left = toLeft ? (toLeft.x + x) / 2 : at(boxes, boxes.length - 1).zone.x;
    const right = toRight ? (toRight.x + x) / 2 : rightOf(at(boxes, 0).zone);

    // A lost side bet has no chips and only its short name.
    const forLost = amount * 3.3;
    const onBox = bets.filter((bet) => bet.box === box);
    const own = right - left < 2 * forLost || !onBox.every(isLostSideBet) ? joinLostSideBets(onBox) : onBox;
    const need = own.every(isLostSideBet) ? forLost : amount * (spotsBeside ? 5 : 7);
    const across = clamp(Math.floor((right - left) / need), 1, own.length || 1);
    const height = amount + 2;
    const extras = own.map((bet, index) => {
      const line = Math.floor(index / across);
      const inLine = Math.min(across, own.length - line * across);
      const width = Math.min((right - left) / inLine, inLine > 1 ? need * 1.35 : amount * 12);
      const start = clamp(x - (width * inLine) / 2, left, right - width * inLine);
      const y = bottomOf(zone) - (line + 1) * height;
      return { bet, line: { x: start + (index % across) * width, y, width, height } };
    });

    // Where there is room for it, a gap tells one box's hands from the next's.
    const gap = clamp((right - left - 110) * 0.09, 0, label * 0.5);
    const floor = extras.at(-1)?.line.y ?? bottomOf(zone);
    const ownHands = round.hands.flatMap((hand, index) => (hand.box === box ? { ...hand, index } : []));
    const hands = ownHands.map(({ index, cards, doubled }) => ({
      count: cards.length,
      doubled,
      split: ownHands.length > 1,
      hasResult: shownOutcome(round, index) !== undefined,
      // A hand that has the table to itself is large from the deal to the end.
      large:
        box === enlarged || round.hands.length === 1 || (index === round.active && round.stage !== 'settled'),
    }));
    return {
      x,
      room: rectBetween(left + (toLeft ? gap : 0), zone.y, right - (toRight ? gap : 0), floor),
      hands,
      extras,
    };
  });
}

/** Nothing if the large hands would be too little larger than the rest. */
function growInPlace(layout: Layout, { x, room, hands }: Group): HandPlace[] | undefined {
  const { card, largeCard } = layout;
  const wanted = (hand: HandShape): number => widthWanted(hand, hand.large ? largeCard : card);
  const small = hands.filter(({ large }) => !large);
  const forLarge = sum(hands.filter(({ large }) => large).map(wanted));
  const forSmall = Math.max(TAG_WIDTH.above, card * 0.75) * small.length;
  const squeeze = Math.min(1, (room.width - forSmall) / forLarge);
  const share = (room.width - forLarge * squeeze) / small.length;
  const widths = hands.map((hand) => (hand.large ? wanted(hand) * squeeze : Math.min(wanted(hand), share)));
  const least = largeCard * 0.88;
  const leastHeight = least * CARD_HEIGHT + tagRoom(layout);
  if (room.height < leastHeight || squeeze * largeCard < least) return undefined;
  const places = cellsAcross(room, x, widths).map((cell, place) => {
    const hand = at(hands, place);
    // It gives up a little of its size to stay off the felt's text, and never rises in a column.
    const below = bottomOf(cell) - feltTextBottom(layout.feltText, cell.x, rightOf(cell)) - card * 0.05;
    const clear = !layout.controls.sideways && below >= leastHeight ? below : cell.height;
    const height = Math.min(cell.height, clear, largeCard * CARD_HEIGHT + tagRoom(layout));
    return placeHand(layout, hand, withTop(cell, bottomOf(cell) - height), hand.large ? largeCard : card);
  });
  return smallestIn(places) >= MIN_CARD ? places : undefined;
}

/** Below the felt's text if the cards are of a fair size there, and else over it. */
function atRest(layout: Layout, groups: readonly Group[], needsResults: boolean): HandPlace[][] {
  const { card, feltText, controls } = layout;
  const below = groups.map((group) => {
    const { x, room, hands } = group;
    const reach = card * hands.length * 1.2;
    const top = feltTextBottom(feltText, Math.max(room.x, x - reach), Math.min(rightOf(room), x + reach));
    return { ...group, room: withTop(room, Math.max(room.y, top + 4)) };
  });
  const places = controls.sideways ? undefined : placeBoxes(layout, below, card, needsResults);
  return places && smallestIn(places.flat()) >= Math.max(34, card * 0.55)
    ? places
    : placeBoxes(layout, groups, card, needsResults);
}

/** Boxes with as many hands get cards of one size, as far as the length of each hand allows. */
function placeBoxes(
  layout: Layout,
  groups: readonly Group[],
  largest: number,
  needsResults: boolean,
): HandPlace[][] {
  const first = groups.map((group) => placeHands(layout, group, largest, needsResults));
  const sizes = first.map((places) => Math.max(...places.map(({ fan }) => fan?.card ?? 0)) || largest);
  return groups.map((group, order) => {
    const own = at(sizes, order);
    const common = Math.min(
      ...sizes.filter((_, other) => at(groups, other).hands.length === group.hands.length),
    );
    if (group.hands.length === 1 || common >= own) return at(first, order);
    return placeHands(layout, group, Math.max(common, own * 0.7), needsResults);
  });
}

function withCloseUp(
  layout: Layout,
  groups: readonly Group[],
  focus: Group,
  { stage }: ShownRound,
): Pick<Arrangement, 'dealer' | 'hands' | 'vacated'> {
  const { closeUp, card, largeCard, label, controls } = layout;
  const large = focus.hands.filter((hand) => hand.large);
  const staying = groups.filter((group) => group !== focus || large.length < group.hands.length);
  const gap = label * 0.15;
  const x = controls.sideways ? centreOf(closeUp).x : focus.x;
  // Upright, a box that is not under the close-up may use the height beside it.
  const half = sum(large.map((hand) => widthWanted(hand, largeCard))) / 2;
  const middle = clamp(x, closeUp.x + half, rightOf(closeUp) - half);
  const roomBeside = ({ room, x: own }: Group): Rect | undefined => {
    const left = own > middle ? Math.max(room.x, middle + half) : room.x;
    const right = own > middle ? rightOf(room) : Math.min(rightOf(room), middle - half);
    const wide = !controls.sideways && right - left >= Math.min(room.width, card * 1.05) - 1;
    return wide && room.height > card * 1.5 ? { ...room, x: left, width: right - left } : undefined;
  };
  const isBelow = (group: Group): boolean =>
    staying.includes(group) && (group.hands.length > 1 || !roomBeside(group));
  const above = (height: (group: Group) => number): number =>
    Math.min(...groups.map((group) => bottomOf(group.room) - gap - (isBelow(group) ? height(group) : 0)));
  // The close-up gives up a little of its size to leave the others their cards, and any to leave them their totals.
  const least = closeUp.y + largeCard * 0.84 * CARD_HEIGHT + tagRoom(layout);
  const liked = clamp(
    above(() => card * 0.62 * CARD_HEIGHT + MIN_TAG + 2),
    least,
    bottomOf(closeUp),
  );
  const needed = above(
    ({ room, hands }) => tagRows(hands.length, room.width, TAG_WIDTH.total) * (MIN_TAG + 1),
  );
  const bottom = Math.min(needed, large.length > 1 ? Infinity : liked);

  const area = { ...closeUp, height: bottom - closeUp.y };
  const shown = placeHands(layout, { x, room: area, hands: large }, largeCard, true);
  const others = staying.map((group) => ({
    ...group,
    room: (!isBelow(group) && roomBeside(group)) || withTop(group.room, Math.max(group.room.y, bottom + gap)),
    hands: group.hands.map((hand) => (hand.large ? { ...hand, count: 2, large: false } : hand)),
  }));
  const small = placeBoxes(layout, others, card * 0.7, stage === 'settled');
  let vacated: HandPlace | undefined;
  const hands = groups.flatMap((group) => {
    const places = small[staying.indexOf(group)];
    if (!places) return shown;
    return places.map((place, order) => {
      if (!at(group.hands, order).large) return place;
      vacated = place;
      return at(shown, 0);
    });
  });
  return { dealer: layout.dealerAside, hands, vacated };
}

function withTop(rect: Rect, top: number): Rect {
  return { ...rect, y: top, height: bottomOf(rect) - top };
}
