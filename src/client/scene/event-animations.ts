import { at } from '../../engine/errors.ts';
import { chipsOn, type PlacedChip } from '../game/betting.ts';
import type { TableEvent, TableView } from '../game/presenter.ts';
import { placeInBox, roundResultOf, type ShownRound } from '../game/shown-round.ts';
import { centreOf, toRadians, type Point, type Pose } from '../layout/geometry.ts';
import type { Layout } from '../layout/layout.ts';
import { lerp, moveBetween, type Animator } from './animator.ts';
import { chipFace, chipStack, stakePlace } from './compose-stakes.ts';
import type { SceneContext } from './context.ts';
import { cardKey, DEALER, handIdFor, handIdOf, LAYERS, node, type Art, type SceneNode } from './nodes.ts';

/** Four of these make a one-box deal, with the glow's arrival, about 1.2 s. */
const CARD_FLIGHT_SECONDS = 0.24;
const CHIP_FLIGHT_SECONDS = 0.28;
const REARRANGE_SECONDS = 0.28;
const HOLE_CARD = cardKey(DEALER, 1);

interface AnimationContext extends SceneContext {
  readonly animator: Animator;
  readonly view: TableView;
}

type Animation<Event> = (context: AnimationContext, event: Event) => void;

const ANIMATIONS: { [Type in TableEvent['type']]: Animation<Extract<TableEvent, { type: Type }>> } = {
  'rail-moved'({ animator }) {
    animator.slide({ duration: 0.14 });
    animator.fadeOut(animator.leaving('rail-chip'), { duration: 0.08 });
    animator.fadeIn(animator.entering('rail-chip'), { at: 0.04, duration: 0.1 });
  },
  'side-bets'(context) {
    const { animator } = context;
    const dealer = dealerPosition(context);
    // The cards are there to be read for a moment before the dealer acts on them.
    sweepChips(context, 0.25, dealer);
    rearrange(animator, { at: 0.4 });
    bringChips(context, 0.4, dealer);
    topUpStacks(context, 0.4, dealer);
    if (animator.entering('stack').length + animator.changedStacks().length > 0) animator.pause(0.5);
  },
  surrendered(context, { hand }) {
    const { animator, view } = context;
    const key = view.round ? `stake ${handIdOf(view.round, hand)}` : '';
    const [whole, half] = [animator.before.get(key), animator.after.get(key)];
    if (whole && half) {
      // The stack parts in two: one half is the player's again, and the other goes to the dealer.
      const lost = { ...half, key: 'flying' };
      animator.swap(whole.sprite, half.art, 0.1);
      animator.flyOut({ node: lost, sprite: animator.addHidden(lost) }, dealerPosition(context), {
        at: 0.1,
        duration: 0.45,
      });
    }
    rearrange(animator);
    animator.updateLabels({ at: 0.1, duration: 0.2 });
  },
  'chip-placed'(context, { chip }) {
    const { animator } = context;
    animator.fadeOut(animator.leaving('label', 'ring'), { duration: 0.15 });
    animator.flyIn(flyingChip(context, chip), railPosition(context, chip), { duration: 0.22 });
    animator.updateLabels({ at: 0.1, duration: 0.12 });
  },
  'chip-taken'(context, { chip }) {
    const { animator } = context;
    const flying = flyingChip(context, chip);
    animator.fadeOut(animator.leaving('stack', 'label'), { duration: 0.01 });
    animator.flyOut({ node: flying, sprite: animator.addHidden(flying) }, railPosition(context, chip), {
      duration: 0.2,
    });
    animator.updateLabels({ duration: 0.12 }, isAmount);
  },
  'bets-cleared': (context) => sweepChips(context),
  'bets-changed'(context) {
    fadeOutMarks(context.animator, 0);
    sweepChips(context);
    bringChips(context);
    topUpStacks(context, 0, playerPosition(context));
  },
  'table-cleared'(context) {
    const { animator, layout } = context;
    const discard = { x: layout.edge.x - layout.card * 3, y: -layout.card, rotation: toRadians(-50) };
    animator.leaving('card', 'back').forEach((card, index, all) => {
      animator.flyOut(card, discard, { at: (0.08 * index) / all.length, duration: 0.28 });
    });
    fadeOutMarks(animator, 0);
    sweepChips(context);
    animateShuffle(animator, layout, 0.22);
    animator.fadeIn(animator.entering('rail-chip', 'ring', 'label', 'spot', 'box', 'felt-text'), {
      at: 0.66,
      duration: 0.2,
    });
  },
  opened(context) {
    const { animator } = context;
    animator.fadeOut(animator.leaving('rail-chip'), { duration: 0.06 });
    rearrange(animator);
    bringChips(context);
  },
  card(context, { hand }) {
    const { round } = context.view;
    if (round) dealCard(context, handIdOf(round, hand), at(round.hands, hand).cards.length - 1);
  },
  'dealer-card'(context) {
    const { animator, view } = context;
    if (!view.round) return;
    const { dealer, stage } = view.round;
    // With no hole card, the second card ends the play, and decides the insurance once it lies there.
    const endsPlay = stage === 'dealer' && dealer.length === 2;
    dealCard(context, DEALER, dealer.length - 1, endsPlay ? REARRANGE_SECONDS : 0);
    if (endsPlay) {
      const landed = animator.timeline.duration();
      animator.updateLabels({ duration: 0.12 }, (label) => !isDealers(label));
      animator.updateLabels({ at: landed, duration: 0.12 }, isDealers);
      sweepChips(context, landed, dealerPosition(context));
    }
    if (stage === 'dealer') animator.pause(0.26);
  },
  offer: highlightTurn,
  turn: highlightTurn,
  insured(context) {
    rearrange(context.animator);
    bringChips(context);
  },
  'even-money'({ animator }) {
    rearrange(animator);
    animator.updateLabels({ duration: 0.25 });
  },
  peek(context) {
    const { animator } = context;
    const hole = animator.before.get(HOLE_CARD);
    if (hole) {
      const { size } = hole.node.art;
      const frames = [0, 0.25, 0.45, 0.65, 0.85, 1].map((lifted): Art => ({ kind: 'back', lifted, size }));
      animator.playFramesAndBack(hole.sprite, frames, { at: 0.08, duration: 0.65 });
    }
    sweepChips(context, 0.75, dealerPosition(context));
    // Not sooner, or the cards would close up over lost insurance before the dealer has looked.
    rearrange(animator, { at: 0.75 });
    animator.updateLabels({ at: 0.75, duration: 0.12 });
  },
  doubled(context, { hand }) {
    const { animator, view } = context;
    if (!view.round) return;
    const { box, stake: doubled } = at(view.round.hands, hand);
    const stake =
      animator.after.get(`stake ${handIdOf(view.round, hand)}`) ??
      animator.after.get(`stake ${handIdFor(box)}`);
    if (!stake) return;
    rearrange(animator);
    const added = chipStack(context, doubled / 2, chipsOn(view.slip, { box, kind: 'main' }));
    const art: Art = { kind: 'stack', chips: added, size: stake.art.size };
    animator.flyIn({ ...stake, key: 'flying', art }, playerPosition(context), {
      duration: CHIP_FLIGHT_SECONDS,
    });
  },
  split(context) {
    const { animator } = context;
    // The two cards change sides, so each swings out of the other's way.
    rearrange(animator, { duration: 0.36, curve: 0.5 });
    // Stakes that no longer fit side by side become one stack.
    animator.fadeOut(
      [...animator.leaving('stack'), ...animator.leaving('label').filter(({ node }) => isAmount(node))],
      { duration: 0.15 },
    );
    bringChips(context, 0.04);
    topUpStacks(context, 0.04, playerPosition(context));
    animator.updateLabels({ at: 0.24, duration: 0.12 }, (label) => !isAmount(label));
  },
  revealed({ animator }) {
    const [hole, face] = [animator.before.get(HOLE_CARD), animator.after.get(HOLE_CARD)];
    rearrange(animator);
    const start = Math.max(0.15, animator.timeline.duration());
    animator.updateLabels({ duration: 0.12 }, (label) => !isDealers(label));
    if (hole && face) animator.flip(hole.sprite, face, { at: start, duration: 0.32 });
    animator.updateLabels({ at: start + 0.32, duration: 0.12 }, isDealers);
    animator.pause(0.2);
  },
  settled(context) {
    const { animator, layout, view } = context;
    rearrange(animator, { duration: 0.22, only: (piece) => !isStack(piece) });
    animator.updateLabels({ duration: 0.22 }, (label) => !isAmount(label));
    sweepChips(context, 0.22, dealerPosition(context));
    const winnings = animator.entering('stack');
    const paidAt = animator.timeline.duration();
    animator.slide({ at: paidAt, duration: CHIP_FLIGHT_SECONDS }, 0, isStack);
    bringChips(context, paidAt, dealerPosition(context));
    topUpStacks(context, paidAt, dealerPosition(context), ({ key }) => key.includes('insurance'));
    if (view.round && roundResultOf(view.round) === 'won')
      animateSparks(animator, layout, winnings, paidAt + 0.2);
  },
};

/** Fills the timeline of `context.animator` with what an event looks like. */
export function animateEvent(context: AnimationContext, event: TableEvent): void {
  (ANIMATIONS[event.type] as Animation<TableEvent>)(context, event);
}

/** A tap has enlarged a box's hands, or put them back. */
export function animateEnlarging(animator: Animator): void {
  rearrange(animator);
  animator.fadeOut(animator.leaving('stack', 'label'), { duration: 0.12 });
  animator.fadeIn(animator.entering('stack'), { at: REARRANGE_SECONDS / 2, duration: 0.12 });
  animator.updateLabels({ at: REARRANGE_SECONDS / 2, duration: REARRANGE_SECONDS / 2 });
}

/** The pair's second card becomes the first of a new hand, and the box's later hands move up one place. */
export function keyAfterSplit(key: string, round: ShownRound, hand: number): string {
  const { box } = at(round.hands, hand);
  const { place, of } = placeInBox(round, hand);
  if (key === cardKey(handIdFor(box, place), 1)) return cardKey(handIdFor(box, place + 1), 0);
  for (let later = place + 1; later < of - 1; later++) {
    const id = handIdFor(box, later);
    if (key.includes(id)) return key.replace(id, handIdFor(box, later + 1));
  }
  return key;
}

interface RearrangeOptions {
  readonly at?: number;
  readonly duration?: number;
  readonly curve?: number;
  readonly only?: (piece: SceneNode) => boolean;
}

/** The hands take their next places and sizes. Where nothing changes, it takes no time. */
function rearrange(
  animator: Animator,
  { at: start = 0, duration = REARRANGE_SECONDS, curve, only = () => true }: RearrangeOptions = {},
): void {
  const timing = { at: start, duration };
  animator.slide(timing, curve, only);
  const moved = animator.timeline.duration() >= start + duration;
  const tagOf = (key: string): Pose | undefined => animator.after.get(`total ${key.split(' ')[1]}`);
  animator.fold(timing, [...animator.leaving('card'), ...animator.entering('card').filter(only)], tagOf);
  fadeOutMarks(animator, start);
  // A light comes on once its card has all but arrived.
  const marks = animator.entering('halo', 'ring', 'vacancy', 'box', 'felt-text').filter(only);
  animator.fadeIn(marks, { at: start + (moved ? duration * 0.8 : 0), duration: 0.12 });
}

/** All that leaves the table, apart from cards and money. */
function fadeOutMarks(animator: Animator, start: number): void {
  const marks = animator.leaving('halo', 'ring', 'vacancy', 'spot', 'box', 'felt-text', 'label');
  animator.fadeOut(
    marks.filter(({ node }) => !isAmount(node)),
    { at: start, duration: 0.12 },
  );
}

/** The other cards make room first if there is a `start` to do it in, and else while the card flies. */
function dealCard({ animator, layout }: AnimationContext, handId: string, index: number, start = 0): void {
  const key = cardKey(handId, index);
  const card = animator.after.get(key);
  rearrange(animator, {
    duration: start || CARD_FLIGHT_SECONDS * 0.85,
    only: (piece) => !piece.key.endsWith(key),
  });
  if (card) animator.deal(card, layout.shoe, { at: start, duration: CARD_FLIGHT_SECONDS });
  // A hand that shows only its total still takes its card from the shoe.
  const tag = card ? undefined : animator.after.get(`total ${handId}`);
  if (!tag) return;
  const back = {
    ...layout.shoe,
    key,
    art: { kind: 'back', lifted: 0, size: layout.shoe.card },
    layer: 0,
  } as const;
  animator.flyOut({ node: back, sprite: animator.addHidden(back) }, tag, { duration: CARD_FLIGHT_SECONDS });
}

function highlightTurn({ animator }: AnimationContext): void {
  rearrange(animator);
  animator.updateLabels({ duration: 0.12 });
}

/** Chips fly onto the stacks that they add to. */
function topUpStacks(
  { animator }: AnimationContext,
  start: number,
  from: Point,
  only: (stack: SceneNode) => boolean = () => true,
): void {
  for (const stack of animator.changedStacks().filter(only))
    animator.flyIn({ ...stack, key: `flying ${stack.key}` }, from, {
      at: start,
      duration: CHIP_FLIGHT_SECONDS,
    });
}

function bringChips(context: AnimationContext, start = 0, from = playerPosition(context)): void {
  const { animator } = context;
  for (const stack of animator.entering('stack'))
    animator.flyIn(stack, from, { at: start, duration: CHIP_FLIGHT_SECONDS });
  animator.updateLabels({ at: start + CHIP_FLIGHT_SECONDS * 0.7, duration: 0.12 }, isAmount);
}

function sweepChips(context: AnimationContext, start = 0, to = playerPosition(context)): void {
  const { animator } = context;
  animator.fadeOut(
    animator.leaving('label').filter(({ node }) => isAmount(node)),
    { at: start, duration: 0.1 },
  );
  for (const stack of animator.leaving('stack'))
    animator.flyOut(stack, to, { at: start, duration: CHIP_FLIGHT_SECONDS });
}

function isAmount({ key }: SceneNode): boolean {
  return key.startsWith('amount');
}

function isDealers({ key }: SceneNode): boolean {
  return key.endsWith(DEALER);
}

function isStack({ art }: SceneNode): boolean {
  return art.kind === 'stack';
}

function flyingChip(context: AnimationContext, chip: PlacedChip): SceneNode {
  const place = stakePlace(context.layout, chip);
  const art: Art = { kind: 'stack', chips: [chipFace(context, chip.value)], size: place.chipSize };
  return node('flying', art, place, LAYERS.air);
}

function railPosition(context: AnimationContext, { value }: PlacedChip): Point {
  return context.animator.after.get(`rail ${value}`) ?? playerPosition(context);
}

function playerPosition({ layout }: AnimationContext): Point {
  const { table, centre, sideways } = layout.controls;
  return sideways ? { x: centreOf(table).x, y: layout.height } : centreOf(centre);
}

function dealerPosition({ layout }: AnimationContext): Point {
  return { x: layout.edge.x, y: layout.controls.topBar };
}

const SHUFFLED_CARDS = 12;
const SPARKS = 14;

/** Two packets riffle into one in front of the dealer, and it goes back into the shoe. */
function animateShuffle(animator: Animator, { dealer, shoe, card }: Layout, at: number): void {
  const centre = centreOf(dealer);
  for (let index = 0; index < SHUFFLED_CARDS; index++) {
    const side = index % 2 === 0 ? -1 : 1;
    const squared = { x: centre.x, y: centre.y - index * card * 0.006, rotation: 0 };
    const packet = { ...squared, x: centre.x + side * card * 0.62, rotation: toRadians(side * 14) };
    const art = { kind: 'back', lifted: 0, size: card } as const;
    const sprite = animator.addHidden({
      ...packet,
      key: `riffle ${index}`,
      art,
      layer: LAYERS.cards + index,
    });
    animator.setScale(sprite, art, 0.8);
    animator.tween({ at, duration: 0.1 }, 'none', (progress) => (sprite.alpha = progress));
    animator.tween({ at: at + 0.1 + index * 0.018, duration: 0.11 }, 'power1.in', (progress) =>
      moveBetween(sprite, packet, squared, progress),
    );
    animator.tween({ at: at + 0.44, duration: 0.2 }, 'power2.inOut', (progress) => {
      moveBetween(sprite, squared, shoe, progress);
      animator.setScale(sprite, art, lerp(0.8, shoe.card / card, progress));
      sprite.alpha = Math.min(1, (1 - progress) * 3);
    });
  }
}

function animateSparks(animator: Animator, { card }: Layout, places: readonly Point[], at: number): void {
  places.forEach((place, which) => {
    for (let index = 0; index < SPARKS; index++) {
      // The golden angle spreads any number of sparks evenly.
      const angle = (index + which) * 2.39996;
      const reach = card * (0.6 + 0.18 * (index % 5));
      const art = { kind: 'spark', size: Math.round(card * 0.42) } as const;
      const sprite = animator.addHidden(node(`spark ${which} ${index}`, art, place, LAYERS.air));
      animator.tween({ at: at + (index % 4) * 0.03, duration: 0.55 }, 'power2.out', (progress) => {
        const rise = Math.sin(angle) * 0.7 - 0.45;
        sprite.position.set(place.x + Math.cos(angle) * reach * progress, place.y + rise * reach * progress);
        sprite.rotation = progress * 1.5;
        sprite.scale.set(0.5 + 0.2 * (index % 4));
        sprite.alpha = Math.min(1, (1 - progress) * 6);
      });
    }
  });
}
