import { at } from '../../engine/errors.ts';
import { chipsOn, type PlacedChip } from '../game/betting.ts';
import type { TableEvent, TableView } from '../game/presenter.ts';
import { roundResultOf, sideOf, type ShownRound } from '../game/shown-round.ts';
import { centreOf, toRadians, type Point } from '../layout/geometry.ts';
import type { Layout } from '../layout/layout.ts';
import { lerp, moveBetween, type Animator } from './animator.ts';
import { chipFace, chipStack } from './compose-stakes.ts';
import type { SceneContext } from './context.ts';
import { cardKey, DEALER, handIdFor, LAYERS, node, type Art, type SceneNode } from './nodes.ts';
import type { Sprites } from './sprites.ts';

/** Four of these make a one-box deal, with the glow's arrival, about 1.2 s. */
const CARD_FLIGHT_SECONDS = 0.24;
const CHIP_FLIGHT_SECONDS = 0.28;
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
  'side-bets'({ animator }) {
    animator.updateLabels({ duration: 0.2 });
  },
  surrendered({ animator }) {
    animator.updateLabels({ duration: 0.2 });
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
  'table-cleared'(context) {
    const { animator, layout } = context;
    const discard = { x: layout.edge.x - layout.card * 3, y: -layout.card, rotation: toRadians(-50) };
    animator.leaving('card', 'back').forEach((card, index, all) => {
      animator.flyOut(card, discard, { at: (0.08 * index) / all.length, duration: 0.28 });
    });
    sweepChips(context);
    animateShuffle(animator, layout, 0.22);
    animator.fadeIn(animator.entering('rail-chip', 'ring', 'label'), { at: 0.66, duration: 0.2 });
  },
  opened(context) {
    context.animator.fadeOut(context.animator.leaving('rail-chip'), { duration: 0.06 });
    if (context.animator.entering('stack').length > 0) bringChips(context);
  },
  card: dealCard,
  'dealer-card'(context) {
    dealCard(context);
    if (context.view.round?.stage === 'dealer') context.animator.pause(0.26);
  },
  offer: highlightTurn,
  turn: highlightTurn,
  insured: (context) => bringChips(context),
  'even-money': ({ animator }) => animator.updateLabels({ duration: 0.25 }),
  peek(context) {
    const { animator } = context;
    const hole = animator.before.get(HOLE_CARD);
    fadeOutGlows(animator);
    if (hole) {
      const { size } = hole.node.art;
      const frames = [0, 0.25, 0.45, 0.65, 0.85, 1].map((lifted): Art => ({ kind: 'back', lifted, size }));
      animator.playFramesAndBack(hole.sprite, frames, { at: 0.08, duration: 0.65 });
    }
    sweepChips(context, 0.75, dealerPosition(context));
  },
  doubled(context, { hand }) {
    const { animator, view } = context;
    if (!view.round) return;
    const stake = animator.after.get(`stake ${handIdOf(view.round, hand)}`);
    if (!stake) return;
    const { box, stake: doubled } = at(view.round.hands, hand);
    const added = chipStack(context, doubled / 2, chipsOn(view.slip, { box, kind: 'main' }));
    const art: Art = { kind: 'stack', chips: added, size: stake.art.size };
    animator.flyIn({ ...stake, key: 'flying', art }, playerPosition(context), {
      duration: CHIP_FLIGHT_SECONDS,
    });
  },
  split(context) {
    const { animator } = context;
    animator.fadeOut(animator.leaving('halo'), { duration: 0.08 });
    // The two cards change sides, so each swings out of the other's way.
    animator.slide({ duration: 0.36 }, 0.9);
    bringChips(context, 0.04);
    animator.updateLabels({ at: 0.18, duration: 0.12 }, (label) => !isAmount(label));
  },
  revealed({ animator }) {
    const [hole, face] = [animator.before.get(HOLE_CARD), animator.after.get(HOLE_CARD)];
    fadeOutGlows(animator);
    if (hole && face) animator.flip(hole, face.art, { at: 0.15, duration: 0.32 });
    animator.updateLabels({ at: 0.47, duration: 0.12 }, ({ key }) => key.endsWith(DEALER));
    animator.pause(0.2);
  },
  settled(context) {
    const { animator, layout, view } = context;
    animator.updateLabels({ duration: 0.22 }, (label) => !isAmount(label));
    sweepChips(context, 0.22, dealerPosition(context));
    const winnings = animator.entering('stack');
    if (winnings.length === 0) return;
    const paidAt = animator.timeline.duration();
    animator.slide({ at: paidAt, duration: CHIP_FLIGHT_SECONDS });
    bringChips(context, paidAt, dealerPosition(context));
    if (view.round && roundResultOf(view.round) === 'won')
      animateSparks(animator, layout, winnings, paidAt + 0.2);
  },
};

/** Fills the timeline of `context.animator` with what an event looks like. */
export function animateEvent(context: AnimationContext, event: TableEvent): void {
  (ANIMATIONS[event.type] as Animation<TableEvent>)(context, event);
}

/** The one node that changes its key: the second card of a pair becomes the first of a new hand. */
export function rekeySplitCard(sprites: Sprites, round: ShownRound, hand: number): void {
  sprites.rename(cardKey(handIdOf(round, hand), 1), cardKey(handIdOf(round, hand + 1), 0));
}

function dealCard({ animator, layout }: AnimationContext): void {
  animator.slide({ duration: CARD_FLIGHT_SECONDS * 0.7 });
  for (const card of animator.entering('card', 'back'))
    animator.deal(card, layout.shoe, { duration: CARD_FLIGHT_SECONDS });
}

function highlightTurn({ animator }: AnimationContext): void {
  fadeOutGlows(animator);
  animator.fadeIn(animator.entering('halo', 'ring'), { duration: 0.12 });
  animator.updateLabels({ duration: 0.12 });
}

function fadeOutGlows(animator: Animator): void {
  animator.fadeOut(animator.leaving('halo', 'ring'), { duration: 0.12 });
}

function bringChips(context: AnimationContext, start = 0, from = playerPosition(context)): void {
  const { animator } = context;
  for (const stack of animator.entering('stack'))
    animator.flyIn(stack, from, { at: start, duration: CHIP_FLIGHT_SECONDS });
  animator.updateLabels({ at: start + CHIP_FLIGHT_SECONDS * 0.7, duration: 0.12 }, isAmount);
}

function sweepChips(context: AnimationContext, start = 0, to = playerPosition(context)): void {
  const { animator } = context;
  animator.fadeOut(animator.leaving('label'), { at: start, duration: 0.1 });
  for (const stack of animator.leaving('stack'))
    animator.flyOut(stack, to, { at: start, duration: CHIP_FLIGHT_SECONDS });
}

function isAmount({ key }: SceneNode): boolean {
  return key.startsWith('amount');
}

function handIdOf(round: ShownRound, hand: number): string {
  return handIdFor(at(round.hands, hand).box, sideOf(round, hand) === 'second');
}

function flyingChip(context: AnimationContext, { box, value }: PlacedChip): SceneNode {
  const { layout } = context;
  const art: Art = { kind: 'stack', chips: [chipFace(context, value)], size: layout.chip };
  return node('flying', art, at(layout.boxes, box), LAYERS.air);
}

function railPosition(context: AnimationContext, { value }: PlacedChip): Point {
  return context.animator.after.get(`rail ${value}`) ?? playerPosition(context);
}

function playerPosition({ layout }: AnimationContext): Point {
  return centreOf(layout.controls.centre);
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
    sprite.scale.set(0.8);
    animator.tween({ at, duration: 0.1 }, 'none', (progress) => (sprite.alpha = progress));
    animator.tween({ at: at + 0.1 + index * 0.018, duration: 0.11 }, 'power1.in', (progress) =>
      moveBetween(sprite, packet, squared, progress),
    );
    animator.tween({ at: at + 0.44, duration: 0.2 }, 'power2.inOut', (progress) => {
      moveBetween(sprite, squared, shoe, progress);
      sprite.scale.set(lerp(0.8, shoe.card / card, progress));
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
