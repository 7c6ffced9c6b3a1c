import { act, deal } from '../engine/dealing.ts';
import type { Round } from '../engine/round.ts';
import { viewOf } from '../engine/view.ts';
import type { Shoe } from '../engine/shoe.ts';
import { difference } from '../validation/difference.ts';
import { drawingOrder } from '../fairness/drawing-order.ts';
import { provenShoe } from '../fairness/shuffle.ts';
import { verifyRound } from '../fairness/verify-view.ts';
import { situationsIn } from './coverage.ts';
import type { Findings } from './findings.ts';
import { searchForLeaks } from './leaks.ts';
import type { PlayedRound } from './played-round.ts';

/** Judges a round once it is over, when its hidden card and its secret are known. */
export function audit(played: PlayedRound, findings: Findings): void {
  const { before, clientSeed, last } = played;
  const { rules } = before.table;
  const { round: view } = last.reply;
  const { proof } = view;
  const verification = verifyRound({ rules, proof, view, clientSeed, commitment: before.commitment });
  if (!verification.ok) findings.breach('shuffle', last.answer, verification.message);

  // The cards shown come first, so that a false proof does not make every payout look wrong too.
  const shown = drawingOrder(view);
  const proven = proof && provenShoe(rules.decks, proof);
  const shoe: Shoe = (place) => shown[place] ?? proven?.(place);
  replayTurns(played, shoe, findings);
  searchForLeaks(played, shoe, findings);
  for (const situation of situationsIn(played)) findings.met.add(situation);
}

function replayTurns({ before, bets, turns }: PlayedRound, shoe: Shoe, findings: Findings): void {
  let round: Round | undefined;
  for (const { command, answer, reply } of turns) {
    const view = { ...reply.round, id: undefined, proof: undefined };
    if (view.phase === 'void') {
      const staked = round ? viewOf(round).staked : view.staked;
      findings.differs('round', answer, difference(view, { ...view, staked, returned: staked }, 'round'));
      return;
    }
    const step =
      round && command.type === 'act'
        ? act(round, command.action, shoe)
        : deal(before.table.rules, bets, shoe);
    if ('error' in step) {
      findings.breach('round', answer, `The engine refuses this move. ${step.error.message}`);
      return;
    }
    round = step.round;
    if (findings.differs('round', answer, difference(view, viewOf(round), 'round'))) return;
    findings.differs('events', answer, difference(reply.events, step.events, 'events'));
  }
}
