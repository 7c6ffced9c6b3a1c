import type { Card } from '../engine/cards.ts';
import type { Rules } from '../engine/rules.ts';
import { viewOf, type RoundView } from '../engine/view.ts';
import { playedAsIn } from './choices.ts';
import { difference } from '../validation/difference.ts';
import { drawingOrder } from './drawing-order.ts';
import { commitmentTo, provenShoe } from './shuffle.ts';
import type { Proof } from '../protocol/record.ts';

export type Fault = 'no-proof' | 'commitment' | 'client-seed' | 'secret' | 'cards' | 'payout';
interface Failure {
  readonly ok: false;
  readonly fault: Fault;
  readonly message: string;
}
export type Verification = { readonly ok: true } | Failure;

/** What the player knew before betting. Without it, a proof shows only that it agrees with itself. */
export interface Seen {
  readonly commitment?: string | undefined;
  readonly clientSeed?: string | undefined;
}

export interface PlayedRound extends Seen {
  readonly rules: Rules;
  readonly proof?: Proof | undefined;
  readonly view: RoundView;
  /** The round as it was shown on the way. */
  readonly earlier?: readonly RoundView[];
}

/** Checks a settled or void round as the player saw it. Inputs are as the schemas gave them. */
export function verifyRound({ rules, proof, view, earlier = [], ...seen }: PlayedRound): Verification {
  if (!proof) return failed('no-proof', 'The round has no proof.');
  return (
    faultInProof(proof, seen) ??
    [...earlier, view].map((shown) => faultInView(shown, rules, proof)).find(Boolean) ??
    faultInResult(view, rules, proof) ?? { ok: true }
  );
}

function faultInProof({ commitment, serverSeed, clientSeed }: Proof, seen: Seen): Failure | undefined {
  if (seen.commitment !== undefined && seen.commitment.toLowerCase() !== commitment.toLowerCase()) {
    return failed(
      'commitment',
      `The proof's commitment is ${commitment}, not ${seen.commitment} as seen before the bet.`,
    );
  }
  if (seen.clientSeed !== undefined && seen.clientSeed !== clientSeed) {
    const [used, sent] = [JSON.stringify(clientSeed), JSON.stringify(seen.clientSeed)];
    return failed('client-seed', `The proof's client seed is ${used}, not ${sent} as sent with the bet.`);
  }
  const hash = commitmentTo(serverSeed);
  return hash === commitment.toLowerCase()
    ? undefined
    : failed('secret', `The secret hashes to ${hash}, not to the commitment ${commitment}.`);
}

function faultInView(view: RoundView, rules: Rules, proof: Proof): Failure | undefined {
  // Two cards a box and the dealer's first come before the hidden card.
  const hidden = 2 * new Set(view.hands.map(({ box }) => box)).size + 1;
  return faultInCards(drawingOrder(view), rules, proof, view.phase === 'settled' ? undefined : hidden);
}

function faultInCards(
  cards: readonly (Card | null)[],
  { decks }: Rules,
  proof: Proof,
  mayBeHidden?: number,
): Failure | undefined {
  const shoe = provenShoe(decks, proof);
  const place = cards.findIndex((card, at) => card !== shoe(at) && !(card === null && at === mayBeHidden));
  if (place < 0) return undefined;
  const [dealt, proven] = [cards[place] ?? 'not shown', shoe(place) ?? 'no such card'];
  return failed('cards', `Card ${place + 1} is ${dealt}, but the seeds give ${proven}.`);
}

function faultInResult(view: RoundView, rules: Rules, proof: Proof): Failure | undefined {
  const { phase, dealer, hands, staked, returned } = view;
  if (phase === 'void') return payoutFault(difference(returned, staked, 'returned'));
  const round = playedAsIn(view, rules, provenShoe(rules.decks, proof));
  if (!round) return failed('payout', 'The rules do not allow the hands that were shown.');
  const right = viewOf(round);
  return payoutFault(difference({ ...right, dealer, hands, staked, returned }, right, 'round'));
}

function payoutFault(found: string | undefined): Failure | undefined {
  return found === undefined ? undefined : failed('payout', `The record breaks the rules: ${found}.`);
}

function failed(fault: Fault, message: string): Failure {
  return { ok: false, fault, message };
}
