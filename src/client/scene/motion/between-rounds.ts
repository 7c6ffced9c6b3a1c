import type { RoundEvent } from '../../../engine/round.ts';
import type { PlacedChip } from '../../game/betting.ts';
import type { TableEvent } from '../../game/presenter.ts';
import { centreOf, toRadians, type Point } from '../../layout/geometry.ts';
import { chipFace, stakePlace } from '../compose-stakes.ts';
import { LAYERS, node, type Art, type SceneNode } from '../nodes.ts';
import { lerp, moveBetween } from './animator.ts';
import {
  CHIP_FLIGHT_SECONDS,
  fadeOutAmounts,
  fadeOutMarks,
  isAmount,
  isStack,
  playerPosition,
  REARRANGE_SECONDS,
  rearrange,
  stakeChips,
  type AnimationContext,
  type Choreography,
} from './moves.ts';

const SHUFFLED_CARDS = 12;

/** What the betting looks like, and the clearing of the table. */
export const BETWEEN_ROUNDS: Choreography<Exclude<TableEvent, RoundEvent> | { readonly type: 'enlarged' }> = {
  'rail-moved'({ animator }) {
    animator.slide({ duration: 0.14 });
    animator.fadeOut(animator.leaving('rail-chip'), { duration: 0.08 });
    animator.fadeIn(animator.entering('rail-chip'), { at: 0.04, duration: 0.1 });
  },
  'chip-placed'(context, { chip }) {
    const { animator } = context;
    animator.fadeOut(animator.leaving('label', 'ring'), { duration: 0.15 });
    animator.flyIn(flyingChip(context, chip), railPosition(context, chip), { duration: 0.22 });
    animator.updateLabels({ at: 0.1, duration: 0.12 });
  },
  'chip-taken'(context, { chip }) {
    const { animator } = context;
    animator.fadeOut(animator.leaving('stack', 'label'), { duration: 0.01 });
    for (const { key, art } of animator.changedStacks()) {
      const stack = animator.before.get(key);
      if (stack) animator.swap(stack, art, 0);
    }
    animator.flyOut(animator.addHidden(flyingChip(context, chip)), railPosition(context, chip), {
      duration: 0.2,
    });
    animator.updateLabels({ duration: 0.12 }, isAmount);
  },
  'bets-cleared': changeBets,
  'bets-changed': changeBets,
  enlarged({ animator }) {
    const half = REARRANGE_SECONDS / 2;
    rearrange(animator);
    animator.fadeOut(animator.leaving('stack', 'label'), { duration: 0.12 });
    animator.fadeIn(animator.entering('stack'), { at: half, duration: 0.12 });
    animator.updateLabels({ at: half, duration: half });
  },
  'table-cleared'(context) {
    const { animator, layout } = context;
    animator.leaving('card', 'back').forEach((card, index, all) => {
      animator.discard(card, layout.discard, { at: (0.08 * index) / all.length, duration: 0.3 });
    });
    fadeOutMarks(animator, 0);
    replaceAllChips(context);
    animator.soundAt = 0.36;
    shuffle(context, 0.34);
    animator.fadeIn(
      animator
        .entering('rail-chip', 'ring', 'label', 'spot', 'box', 'felt-text')
        .filter((piece) => !isAmount(piece)),
      { at: 0.76, duration: 0.2 },
    );
  },
};

function changeBets(context: AnimationContext): void {
  const { animator } = context;
  fadeOutMarks(animator, 0);
  fadeOutAmounts(animator, 0);
  for (const stack of animator.leaving('stack'))
    animator.flyOut(stack, playerPosition(context), { duration: CHIP_FLIGHT_SECONDS });
  stakeChips(context);
}

/** A round's chips go to the player before the next bets are put down, even where a stack keeps its key. */
function replaceAllChips(context: AnimationContext): void {
  const { animator } = context;
  const player = playerPosition(context);
  for (const placed of animator.before.values()) {
    if (isStack(placed.node)) animator.flyOut(placed, player, { duration: CHIP_FLIGHT_SECONDS });
    else if (isAmount(placed.node)) animator.fadeOut([placed], { duration: 0.1 });
  }
  for (const piece of animator.after.values()) {
    const next = { ...piece, key: `next ${piece.key}` };
    if (isStack(piece)) animator.flyIn(next, player, { at: 0.22, duration: CHIP_FLIGHT_SECONDS });
    else if (isAmount(piece)) animator.fadeIn([next], { at: 0.42, duration: 0.12 });
  }
}

function flyingChip(context: AnimationContext, chip: PlacedChip): SceneNode {
  const place = stakePlace(context.layout, chip);
  const art: Art = { kind: 'stack', chips: [chipFace(context, chip.value)], size: place.chipSize };
  return node('flying', art, place, LAYERS.air);
}

function railPosition(context: AnimationContext, { value }: PlacedChip): Point {
  return context.animator.after.get(`rail ${value}`) ?? playerPosition(context);
}

/** The discards are cut in two in front of the dealer, riffled into one, and put back into the shoe. */
function shuffle({ animator, layout }: AnimationContext, at: number): void {
  const { dealer, discard, shoe } = layout;
  const size = layout.card * 0.8;
  const centre = centreOf(dealer);
  for (let index = 0; index < SHUFFLED_CARDS; index++) {
    const side = index % 2 === 0 ? -1 : 1;
    const squared = { x: centre.x, y: centre.y - index * size * 0.008, rotation: 0 };
    const packet = { ...squared, x: centre.x + side * size * 0.78, rotation: toRadians(side * 14) };
    const art = { kind: 'back', lifted: 0, size } as const;
    const { sprite, scale } = animator.addHidden(node(`riffle ${index}`, art, packet, LAYERS.cards + index));
    animator.tween({ at, duration: 0.14 }, 'power1.out', (progress) => {
      moveBetween(sprite, discard, packet, progress);
      sprite.scale.set(scale * lerp(discard.card / size, 1, progress));
      sprite.alpha = 1;
    });
    animator.tween({ at: at + 0.14 + index * 0.016, duration: 0.1 }, 'power1.in', (progress) =>
      moveBetween(sprite, packet, squared, progress),
    );
    animator.tween({ at: at + 0.44, duration: 0.18 }, 'power2.inOut', (progress) => {
      moveBetween(sprite, squared, shoe, progress);
      sprite.scale.set(scale * lerp(1, shoe.card / size, progress));
      sprite.alpha = Math.min(1, (1 - progress) * 6);
    });
  }
}
