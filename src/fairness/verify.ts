// A round is verified by replaying its bets and actions on the shoe that its seeds give.
import type { Card } from '../engine/cards.ts';
import { replay, replaySteps, type RoundRecord } from '../engine/record.ts';
import type { Round } from '../engine/round.ts';
import { listShoe, type Shoe } from '../engine/shoe.ts';
import { listSideBets, sideBetsField } from '../engine/side-bets.ts';
import { costOfDeal, type OpeningBets } from '../engine/stakes.ts';
import { viewOf, type RoundView } from '../engine/view.ts';
import type { FinishedRound } from '../protocol/history.ts';
import type { Proof } from '../protocol/record.ts';
import { difference } from '../validation/difference.ts';
import { cardCount, positionOf, type Sent } from './sent.ts';
import { commitmentTo, provenShoe } from './shuffle.ts';

interface Failure {
  readonly ok: false;
  readonly fault: 'no-proof' | 'commitment' | 'client-seed' | 'secret' | 'cards' | 'payout' | 'sent';
  readonly message: string;
}
export type Verification = { readonly ok: true } | Failure;

/** What the player knew before betting. Without it, a proof shows only that it agrees with itself. */
export interface SeenBeforeBet {
  readonly commitment?: string | undefined;
  readonly clientSeed?: string | undefined;
}

export interface PlayedRound extends SeenBeforeBet, Omit<RoundRecord, 'cards'> {
  readonly proof?: Proof | undefined;
  /** The settled or void round. */
  readonly view: RoundView;
  /** The round as it was shown on the way. */
  readonly earlier?: readonly RoundView[];
}

/** Checks what the table showed of a round against the bets and actions that were played. */
export function verifyRound(played: PlayedRound): Verification {
  const { proof, view, earlier = [] } = played;
  if (!proof) return failed('no-proof', 'The round has no proof.');
  return (
    faultInProof(proof, played) ??
    faultInViews([...earlier, view], played, proof) ??
    (view.phase === 'void'
      ? payoutFault(difference(view.returned, view.staked, 'returned'))
      : faultInResult(view, played, proof)) ?? { ok: true }
  );
}

/** Checks the shuffle of a round from the history, and that it was paid by the rules. */
export function verifyRecord(round: FinishedRound, seen: SeenBeforeBet = {}): Verification {
  return (
    faultInProof(round.proof, seen) ??
    faultInCards(round) ??
    (round.phase === 'void' ? faultInRefund(round) : faultInPayout(round)) ?? { ok: true }
  );
}

/** Checks that a round of the history has the rules, bets and moves that a device sent. Others may lie between. */
export function verifySent(round: FinishedRound, sent: Sent): Verification {
  const { rules, bets, sideBets, dealt, moves } = sent;
  // A void round's record may be damaged, so only its refund can be held against the bets.
  if (round.phase === 'void') {
    const least = bets ? costOfDeal({ bets, sideBets }) : 0;
    return sentFault(difference(round.returned, Math.max(round.returned, least), 'returned'));
  }
  const positions = replaySteps(round, listShoe(round.cards)).steps.map((step) => positionOf(step.round));
  const wrongMoves = moves.map(({ from, action, to }) => {
    const place = positions.indexOf(from);
    if (place < 0) return `it has no place for "${action}"`;
    return (
      difference(round.actions[place], action, `actions[${place}]`) ??
      (positions[place + 1] === to ? undefined : `the reply to actions[${place}] was not its result`)
    );
  });
  return sentFault(
    difference(round.rules, rules, 'rules') ??
      difference(round.bets, bets ?? round.bets, 'bets') ??
      (bets && difference(sideStakes(round), sideStakes({ bets, sideBets }), 'sideBets')) ??
      (dealt === undefined || dealt === positions[0]
        ? undefined
        : 'the reply to the deal was not its result') ??
      wrongMoves.find((found) => found !== undefined),
  );
}

/** What an export says was the side bets' part of a round's `staked` and `returned`. */
export interface SideTotals {
  readonly sideStaked?: number | undefined;
  readonly sideReturned?: number | undefined;
}

/** Checks those that are given against the record's side bets and cards. */
export function verifySideTotals(round: FinishedRound & SideTotals): Verification {
  const staked = listSideBets(round.sideBets).reduce((sum, { stake }) => sum + stake, 0);
  const results = replaySteps(round, listShoe(round.cards)).steps[0]?.round.sideBets ?? [];
  const returned = round.phase === 'void' ? staked : results.reduce((sum, bet) => sum + bet.returned, 0);
  return (
    payoutFault(
      difference(round.sideStaked ?? staked, staked, 'sideStaked') ??
        difference(round.sideReturned ?? returned, returned, 'sideReturned'),
    ) ?? { ok: true }
  );
}

/** A list of zeros and no list mean the same. */
function sideStakes({ bets, sideBets }: OpeningBets): object {
  return sideBetsField(listSideBets(sideBets), bets.length).sideBets ?? {};
}

function sentFault(found: string | undefined): Verification {
  return found === undefined
    ? { ok: true }
    : failed('sent', `The record differs from what was sent: ${found}.`);
}

function faultInProof(
  { commitment, serverSeed, clientSeed }: Proof,
  seen: SeenBeforeBet,
): Failure | undefined {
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

function faultInCards({ cards, rules, proof }: FinishedRound): Failure | undefined {
  const shoe = provenShoe(rules.decks, proof);
  const place = cards.findIndex((card, at) => card !== shoe(at));
  if (place < 0) return undefined;
  const [dealt, proven] = [cards[place] ?? 'not shown', shoe(place) ?? 'no such card'];
  return failed('cards', `Card ${place + 1} is ${dealt}, but the seeds give ${proven}.`);
}

/** A settled view must show the last step's cards, and any other those of some step. The deal fixes its side bets. */
function faultInViews(
  views: readonly RoundView[],
  record: Omit<RoundRecord, 'cards'>,
  proof: Proof,
): Failure | undefined {
  const shoe = provenShoe(record.rules.decks, proof);
  const { steps } = replaySteps(record, shoe);
  for (const view of views) {
    const candidates = view.phase === 'settled' ? steps.slice(-1) : steps;
    const wrongCards =
      steps.length > 0 ? candidates.map(({ round }) => wrongCardIn(view, round)) : [cardNotDrawn(view, shoe)];
    const wrongCard = wrongCards.includes(undefined) ? undefined : wrongCards.at(-1);
    if (wrongCard !== undefined) return failed('cards', wrongCard);
    const wrongSideBet =
      steps[0] &&
      view.phase !== 'void' &&
      difference(view.sideBets, steps[0].round.sideBets, 'round.sideBets');
    if (wrongSideBet) return payoutFault(wrongSideBet);
  }
  return undefined;
}

/** With the moves lost, each card must at least be one of the first in the shoe. */
function cardNotDrawn(view: RoundView, shoe: Shoe): string | undefined {
  const drawn = Array.from({ length: cardCount(view) }, (_, place) => shoe(place));
  for (const card of [...view.dealer, ...view.hands.flatMap(({ cards }) => cards)]) {
    if (card === null) continue;
    if (!drawn.includes(card)) return `${card} was shown, but the seeds give no such card in this round.`;
    drawn.splice(drawn.indexOf(card), 1);
  }
  return undefined;
}

/** A view that is not settled may keep the dealer's second card face down. */
function wrongCardIn({ phase, dealer, hands }: RoundView, round: Round): string | undefined {
  const shown = dealer.map((card, place) =>
    card === null && place === 1 && phase !== 'settled' ? (round.dealer[1] ?? null) : card,
  );
  // Cards past the end of a settled hand are the result's fault, and are reported with it.
  const compare = (whose: string, cards: readonly (Card | null)[], right: readonly Card[] = []): string[] =>
    cards.flatMap((card, place) =>
      card === right[place] || (phase === 'settled' && place >= right.length)
        ? []
        : `Card ${place + 1} of ${whose} is ${card ?? 'not shown'}, but the seeds give ${right[place] ?? 'no such card'}.`,
    );
  return [
    ...compare('the dealer', shown, round.dealer),
    ...hands.flatMap(({ cards }, hand) => compare(`hand ${hand + 1}`, cards, round.hands[hand]?.cards)),
  ][0];
}

function faultInResult(
  view: RoundView,
  record: Omit<RoundRecord, 'cards'>,
  proof: Proof,
): Failure | undefined {
  const right = settledView(record, provenShoe(record.rules.decks, proof));
  if ('ok' in right) return right;
  const { dealer, hands, staked, returned } = view;
  return payoutFault(difference({ ...right, dealer, hands, staked, returned }, right, 'round'));
}

function faultInPayout(round: FinishedRound): Failure | undefined {
  const right = settledView(round, listShoe(round.cards));
  if ('ok' in right) return right;
  return (
    (round.view && faultInViews([round.view], round, round.proof)) ??
    payoutFault(
      difference(round.staked, right.staked, 'staked') ??
        difference(round.returned, right.returned, 'returned') ??
        difference(round.view ?? right, right, 'view'),
    )
  );
}

function settledView(record: Omit<RoundRecord, 'cards'>, shoe: Shoe): RoundView | Failure {
  const { last } = replaySteps(record, shoe);
  if ('error' in last) return failed('payout', `The record cannot be replayed. ${last.error.message}`);
  if (last.round.phase !== 'settled') return failed('payout', 'The actions stop before the round is over.');
  return viewOf(last.round);
}

/** A round may be void because its record is damaged, so a replay gives only the least that was staked. */
function faultInRefund(round: FinishedRound): Failure | undefined {
  const { staked, returned, view } = round;
  const step = replay(round);
  const least = 'error' in step ? 0 : viewOf(step.round).staked;
  return (
    (view && faultInViews([view], round, round.proof)) ??
    payoutFault(
      difference(staked, Math.max(staked, least), 'staked') ??
        difference(returned, staked, 'returned') ??
        (view && difference(view, { ...view, phase: 'void', staked, returned }, 'view')),
    )
  );
}

function payoutFault(found: string | undefined): Failure | undefined {
  return found === undefined ? undefined : failed('payout', `The record breaks the rules: ${found}.`);
}

function failed(fault: Failure['fault'], message: string): Failure {
  return { ok: false, fault, message };
}
