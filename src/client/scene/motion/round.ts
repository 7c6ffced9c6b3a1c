import { at } from '../../../engine/errors.ts';
import { isBust } from '../../../engine/hand.ts';
import type { RoundEvent } from '../../../engine/round.ts';
import { chipsOn } from '../../game/betting.ts';
import { placeInBox, type ShownRound } from '../../game/shown-round.ts';
import { chipStack } from '../compose-stakes.ts';
import { cardKey, DEALER, handIdFor, handIdOf, type Art, type SceneNode } from '../nodes.ts';
import type { Animator } from './animator.ts';
import { celebrate } from './flourishes.ts';
import {
  CHIP_FLIGHT_SECONDS,
  fadeOutAmounts,
  isAmount,
  isStack,
  payChips,
  playerPosition,
  REARRANGE_SECONDS,
  rearrange,
  stakeChips,
  sweepToTray,
  TRAY_FLIGHT_SECONDS,
  trayPosition,
  type AnimationContext,
  type Choreography,
} from './moves.ts';

/** Four of these make a one-box deal, with the glow's arrival, about 1.2 s. */
const CARD_FLIGHT_SECONDS = 0.24;
/** For the player to see where a stake has gone, before the round goes on. */
const READING_SECONDS = 0.3;
const HOLE_CARD = cardKey(DEALER, 1);

/** What each event of a round looks like. */
export const IN_ROUND: Choreography<RoundEvent> = {
  opened(context) {
    const { animator } = context;
    animator.fadeOut(animator.leaving('rail-chip'), { duration: 0.06 });
    rearrange(animator);
    fadeOutAmounts(animator, 0);
    stakeChips(context);
  },
  card(context, { hand }) {
    const { animator } = context;
    const { round } = context.view;
    if (!round) return;
    const { cards } = at(round.hands, hand);
    dealCard(context, handIdOf(round, hand), cards.length - 1);
    if (!isBust(cards)) return;
    const landed = animator.end;
    animator.updateLabels({ at: landed, duration: 0.12 }, isPlayersTag);
    collect(context, landed + 0.15);
  },
  'dealer-card'(context) {
    const { animator, view } = context;
    if (!view.round) return;
    const { dealer, stage } = view.round;
    // With no hole card, the second card ends the play, and decides the insurance once it lies there.
    const endsPlay = stage === 'dealer' && dealer.length === 2;
    dealCard(context, DEALER, dealer.length - 1, endsPlay ? REARRANGE_SECONDS : 0);
    if (stage !== 'dealer') return;
    const landed = animator.end;
    animator.updateLabels({ duration: 0.12 }, isPlayersTag);
    collect(context, landed);
    animator.pause(endsPlay ? 0.26 : 0.14);
  },
  'side-bets'(context) {
    const { animator } = context;
    const growing = animator.changedStacks();
    // The cards are there to be read for a moment before the dealer acts on them.
    animator.soundAt = 0.25;
    sweepToTray(context, 0.25);
    rearrange(animator, { at: 0.4 });
    payChips(context, 0.4, growing);
    if (animator.entering('stack').length + growing.length > 0) animator.pause(0.45);
  },
  offer: highlightTurn,
  turn: highlightTurn,
  insured(context) {
    rearrange(context.animator);
    stakeChips(context);
  },
  'even-money'({ animator }) {
    rearrange(animator);
    animator.updateLabels({ duration: 0.25 });
  },
  peek(context) {
    const { animator, view } = context;
    const hole = animator.before.get(HOLE_CARD);
    if (hole) {
      const { size } = hole.node.art;
      const frames = [0, 0.25, 0.45, 0.65, 0.85, 1].map((lifted): Art => ({ kind: 'back', lifted, size }));
      animator.playFramesAndBack(hole, frames, { at: 0.08, duration: 0.65 });
    }
    sweepToTray(context, 0.75);
    // Not sooner, or the cards would close up over lost insurance before the dealer has looked.
    rearrange(animator, { at: 0.75 });
    animator.updateLabels({ at: 0.75, duration: 0.12 });
    if (view.round?.insuranceLost) animator.pause(READING_SECONDS);
  },
  doubled(context, { hand }) {
    const { animator, view } = context;
    const stake = view.round && stakeOf(context, view.round, hand);
    if (!view.round || !stake) return;
    const { box, stake: doubled } = at(view.round.hands, hand);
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
    animator.fadeOut(animator.leaving('stack'), { duration: 0.15 });
    fadeOutAmounts(animator, 0);
    stakeChips(context, 0.04);
    animator.updateLabels({ at: 0.24, duration: 0.12 });
  },
  surrendered(context, { hand }) {
    const { animator, view } = context;
    const half = view.round && stakeOf(context, view.round, hand);
    const whole = half && animator.before.get(half.key);
    if (whole) {
      // The stack parts in two: one half is the player's again, and the other goes to the dealer.
      animator.swap(whole, half.art, 0.1);
      animator.flyOut(animator.addHidden({ ...half, key: 'flying' }), trayPosition(context), {
        at: 0.1,
        duration: 0.45,
      });
    }
    rearrange(animator);
    animator.updateLabels({ at: 0.1, duration: 0.2 });
  },
  revealed({ animator }) {
    const [hole, face] = [animator.before.get(HOLE_CARD), animator.after.get(HOLE_CARD)];
    rearrange(animator);
    const start = Math.max(0.15, animator.end);
    animator.soundAt = start + 0.12;
    animator.updateLabels({ duration: 0.12 }, isPlayersTag);
    if (hole && face) animator.flip(hole, face, { at: start, duration: 0.32 });
    animator.updateLabels({ at: start + 0.32, duration: 0.12 });
    animator.pause(0.2);
  },
  settled(context) {
    const { animator } = context;
    const shown = 0.22;
    const isMoney = (piece: SceneNode): boolean => isStack(piece) || isAmount(piece);
    rearrange(animator, { duration: shown, only: (piece) => !isStack(piece) });
    animator.updateLabels({ duration: shown }, (label) => !isMoney(label));
    animator.soundAt = shown;
    sweepToTray(context, shown);
    // As at a real table, the dealer collects first and then pays.
    const paidAt = animator.leaving('stack').length > 0 ? shown + TRAY_FLIGHT_SECONDS : shown;
    animator.slide({ at: paidAt, duration: CHIP_FLIGHT_SECONDS }, 0, isStack);
    payChips(
      context,
      paidAt,
      animator.changedStacks().filter(({ key }) => key.includes('insurance')),
    );
    celebrate(context, { at: shown, paidAt: paidAt + TRAY_FLIGHT_SECONDS * 0.7 });
  },
};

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

/** The other cards make room first if there is a `start` to do it in, and else while the card flies. */
function dealCard({ animator, layout }: AnimationContext, handId: string, index: number, start = 0): void {
  const key = cardKey(handId, index);
  const card = animator.after.get(key);
  animator.soundAt = start;
  rearrange(animator, {
    duration: start || CARD_FLIGHT_SECONDS * 0.85,
    only: (piece) => !piece.key.endsWith(key) && !isNewMark(animator, piece),
  });
  if (card) animator.deal(card, layout.shoe, { at: start, duration: CARD_FLIGHT_SECONDS });
  // A hand that shows only its total still takes its card from the shoe.
  const tag = card ? undefined : animator.after.get(`total ${handId}`);
  if (!tag) return;
  const art: Art = { kind: 'back', lifted: 0, size: layout.shoe.card };
  animator.flyOut(animator.addHidden({ ...layout.shoe, key, art, layer: 0 }), tag, {
    duration: CARD_FLIGHT_SECONDS,
  });
}

/** The dealer takes what the card that has just landed has lost. */
function collect(context: AnimationContext, start: number): void {
  const { animator } = context;
  sweepToTray(context, start);
  animator.slide({ at: start, duration: REARRANGE_SECONDS }, 0, (piece) => isNewMark(animator, piece));
  animator.updateLabels({ at: start, duration: 0.12 });
}

/** An amount that is about to say something else. Even its moving would give away the card that changes it. */
function isNewMark(animator: Animator, piece: SceneNode): boolean {
  return isAmount(piece) && animator.hasChanged(piece);
}

function highlightTurn({ animator }: AnimationContext): void {
  rearrange(animator);
  animator.updateLabels({ duration: 0.12 });
}

/** A hand's own stack, or the one that it shares with the other hands of its box. */
function stakeOf({ animator }: AnimationContext, round: ShownRound, hand: number): SceneNode | undefined {
  return (
    animator.after.get(`stake ${handIdOf(round, hand)}`) ??
    animator.after.get(`stake ${handIdFor(at(round.hands, hand).box)}`)
  );
}

/** Unlike the dealer's total and the amounts, it says nothing of a card that is still on its way. */
function isPlayersTag(label: SceneNode): boolean {
  return !label.key.endsWith(DEALER) && !isAmount(label);
}
