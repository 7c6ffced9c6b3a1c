import { cost } from '../engine/stakes.ts';
import type { Action } from '../engine/rules.ts';
import { at } from '../engine/errors.ts';
import type { RoundView } from '../engine/view.ts';
import type { SeededCommand } from '../protocol/commands.ts';
import type { Account } from './account.ts';
import { DELIVERIES, repeat } from './delivery.ts';
import { CannotGoOn, LostTrack } from './findings.ts';
import { checkOpenRoundIsUnlisted } from './history.ts';
import type { PlayedRound, Turn } from './played-round.ts';
import { leastBet, refusalsInPlay } from './refusals.ts';

const LAYOUTS = [
  [1, 1, 1],
  [1, 0, 1],
  [1, 1, 1],
  [0, 1, 0],
];
const MORE_TURNS_THAN_ANY_ROUND = 150;
/** Enough to reach back to the deal before, where a round's commitment first shows. */
const ANSWERS_RECALLED = 200;

/** Plays to meet as many situations as it can, not to win. */
export class Player {
  readonly #timesChosen = new Map<Action, number>();
  readonly #sent = { deal: 0, act: 0 };

  async playRound(account: Account, clientSeed: string): Promise<PlayedRound> {
    const { client, standing: before } = account;
    const heardBefore = client.transcript.slice(-ANSWERS_RECALLED);
    const bets = this.#bets(account);
    const turns = [await this.#turn(account, { ...account.envelope(), type: 'deal', bets, clientSeed })];
    for (let round = account.standing.round; round; round = account.standing.round) {
      const action = this.#choose(round, account.standing.balance);
      if (!action || turns.length > MORE_TURNS_THAN_ANY_ROUND) {
        client.findings.breach(
          'round',
          at(turns, turns.length - 1).answer,
          'The round cannot be played to an end.',
        );
        throw new LostTrack();
      }
      turns.push(await this.#turn(account, { ...account.envelope(), type: 'act', action }));
    }
    return { before, heardBefore, bets, clientSeed, turns, last: at(turns, turns.length - 1) };
  }

  async #turn(account: Account, command: SeededCommand): Promise<Turn> {
    const { client, standing: before } = account;
    const start = client.transcript.length;
    const deliver = at(DELIVERIES, this.#sent[command.type]++ % DELIVERIES.length);
    const move = await deliver(account, command);
    if (deliver === DELIVERIES[0]) await repeat(account, move);
    const { round } = account.standing;
    if (round && command.type === 'deal') await checkOpenRoundIsUnlisted(client, before.commitment);
    if (round && !client.findings.met.has(`refusals in ${round.phase}`))
      await refusalsInPlay(account, round, move);
    return { ...move, heard: client.transcript.slice(start) };
  }

  #bets(account: Account): number[] {
    const least = leastBet(account);
    const { balance } = account.standing;
    if (balance < least)
      throw new CannotGoOn(`The balance is ${balance}, and a bet takes ${least}. Add money to the account.`);
    const layout = at(LAYOUTS, this.#sent.deal % LAYOUTS.length);
    return balance < layout.length * least ? [least, 0, 0] : layout.map((box) => box * least);
  }

  /** The action chosen least so far, so a rare one is taken whenever it is offered. */
  #choose(round: RoundView, balance: number): Action | undefined {
    if (round.active === null || round.active >= round.hands.length) return undefined;
    const times = (action: Action): number => this.#timesChosen.get(action) ?? 0;
    const [action] = round.actions
      .filter((allowed) => cost(round, allowed) <= balance)
      .reverse()
      .sort((a, b) => times(a) - times(b));
    if (action) this.#timesChosen.set(action, times(action) + 1);
    return action;
  }
}
