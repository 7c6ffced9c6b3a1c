import type { Action } from './actions.ts';
import { draftOf, newDraft, ShoeIsEmpty, type Draft } from './draft.ts';
import { isPair } from './hand.ts';
import { at } from './list.ts';
import { carryOut, open } from './procedure.ts';
import { refuse, type Refusal } from './refusal.ts';
import { BOXES, MAX_BET, type Rules } from './rules.ts';
import type { Shoe } from './shoe.ts';
import type { Round, Step } from './state.ts';

export type { Round, Step };

export function deal(rules: Rules, bets: readonly number[], shoe: Shoe): Step | Refusal {
  const fault = faultInBets(bets);
  if (fault !== undefined) return refuse('invalid-input', fault);
  return step(newDraft(rules, shoe), (draft) => open(draft, bets));
}

export function act(round: Round, action: Action, shoe: Shoe): Step | Refusal {
  const { active } = round;
  if (active === null) return refuse('illegal-action', `"${action}" is not allowed: the round is over.`);
  const allowed = allowedActions(round);
  if (!allowed.includes(action)) {
    return refuse('illegal-action', `"${action}" is not allowed now. Allowed: ${allowed.join(', ')}.`);
  }
  return step(draftOf(round, shoe), (draft) => carryOut(draft, action, active));
}

export function allowedActions({ phase, hands, active, rules }: Round): Action[] {
  if (active === null) return [];
  if (phase === 'offer') {
    const severalOpen = active < hands.length - 1;
    return severalOpen ? ['accept', 'decline', 'accept-all', 'decline-all'] : ['accept', 'decline'];
  }
  const { cards, split } = at(hands, active);
  const actions: Action[] = ['hit', 'stand'];
  if (cards.length === 2 && (!split || rules.doubleAfterSplit)) actions.push('double');
  if (!split && isPair(cards)) actions.push('split');
  return actions;
}

function faultInBets(bets: readonly number[]): string | undefined {
  if (bets.length !== BOXES) return `bets must hold ${BOXES} amounts, with 0 for an empty box.`;
  const box = bets.findIndex((bet) => !(bet >= 0 && bet <= MAX_BET && bet % 2 === 0));
  if (box >= 0) {
    return `The bet on box ${box} is ${at(bets, box)}. It must be an even whole number from 0 to ${MAX_BET}.`;
  }
  return bets.some((bet) => bet > 0) ? undefined : 'There is no bet: at least one box must hold more than 0.';
}

function step(draft: Draft, play: (draft: Draft) => void): Step | Refusal {
  try {
    play(draft);
  } catch (error) {
    if (!(error instanceof ShoeIsEmpty)) throw error;
    return refuse('invalid-input', `Too few cards: the round needs more than ${draft.round.drawn}.`);
  }
  return { round: draft.round, events: draft.events };
}
