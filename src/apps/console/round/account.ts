// What happened to a round's money, in words that support can pass on to the player.
import type { RoundReport, WalletCall } from '../../../server/console/api.ts';
import { money } from '../format.ts';
import { clockIn, momentText, timeText } from '../time.ts';

export interface Account {
  readonly headline: string;
  readonly sentences: string[];
}

export function accountOf(round: RoundReport): Account {
  return {
    headline: headlineOf(round) + (round.owed > 0 ? `. ${money(round.owed, round)} is still owed` : ''),
    sentences: [...stakeSentences(round), ...endSentences(round), ...paymentSentences(round)],
  };
}

function headlineOf(round: RoundReport): string {
  const { state, bet, staked } = round;
  const stake = money(staked, round);
  const net = (round.returned ?? 0) - staked;
  if (state === 'open') return `${stake} is staked on an unfinished round`;
  if (state === 'void') return `The round was voided, which cancels its stakes of ${stake}`;
  if (bet === 'refused') return `The wallet refused a stake of ${stake}`;
  if (bet === 'unanswered') return `A stake of ${stake} is waiting for the wallet`;
  if (state === 'not-dealt') return `A stake of ${stake} was cancelled, and no cards were dealt`;
  if (net === 0) return 'The player neither won nor lost';
  return `The player ${net > 0 ? 'won' : 'lost'} ${money(Math.abs(net), round)}`;
}

/** The day is left out where it is the round's own. */
function when(at: string, { startedAt, timeZone }: RoundReport): string {
  const isSameDay = clockIn(timeZone, at).day === clockIn(timeZone, startedAt).day;
  return isSameDay ? `at ${timeText(at, timeZone)}` : `on ${momentText(at, timeZone)}`;
}

const sumOf = (calls: WalletCall[]): number => calls.reduce((sum, { amount }) => sum + amount, 0);

function stakeSentences(round: RoundReport): string[] {
  const bets = round.transactions.filter(({ kind }) => kind === 'bet');
  const taken = bets.filter(({ state }) => state === 'taken');
  const [first, ...further] = taken;
  const failures = bets.flatMap((bet) => {
    const asked = `The game asked the wallet for ${first ? 'a further ' : ''}${money(bet.amount, round)} ${when(bet.at, round)}`;
    const result = first ? 'that choice was not played' : 'no cards were dealt';
    if (bet.state === 'taken') return [];
    if (bet.state === 'refused') return `${asked}. The wallet refused, so ${result} and it took nothing.`;
    if (bet.state === 'unanswered') return `${asked}, and has had no answer yet.`;
    return `${asked} and got no clear answer in time, so ${result}. The money may have left the player’s balance.`;
  });
  if (!first) return failures;
  const more = further.length > 0 ? `, and ${money(sumOf(further), round)} more during the round` : '';
  return [
    `The wallet took ${money(first.amount, round)} for the deal ${when(first.at, round)}${more}.`,
    ...failures,
  ];
}

function endSentences(round: RoundReport): string[] {
  const { state, endedBy, playOutAt, returned, sideWin } = round;
  if (state === 'open') {
    const timeout = playOutAt
      ? ` Otherwise the game stands on every hand ${when(playOutAt, round)}, and pays the result.`
      : '';
    const won =
      sideWin > 0
        ? [`Side bets have already won ${money(sideWin, round)}, which is paid when the round ends.`]
        : [];
    return [`The player can open the game and finish the round.${timeout}`, ...won];
  }
  if (state !== 'settled') return [];
  const result = returned
    ? `The round returned ${money(returned, round)} in all.`
    : 'The round returned nothing.';
  if (endedBy === 'timeout')
    return ['The player left it unfinished, so the game stood on every hand.', result];
  return endedBy === 'staff' ? ['Staff played it out by standing on every hand.', result] : [result];
}

/** One sentence for the payments that fared alike. */
function paymentSentences(round: RoundReport): string[] {
  const groups = new Map<string, WalletCall[]>();
  for (const payment of round.transactions.filter(({ kind, amount }) => kind !== 'bet' && amount > 0)) {
    const key = `${payment.kind} ${payment.state}`;
    groups.set(key, [...(groups.get(key) ?? []), payment]);
  }
  return [...groups.values()].flatMap((group) => {
    const last = group.at(-1);
    if (!last) return [];
    const what = `the ${last.kind === 'win' ? 'payment' : 'refund'} of ${money(sumOf(group), round)}`;
    switch (last.state) {
      case 'paid':
        return `The wallet accepted ${what} ${when(last.paidAt ?? last.at, round)}.`;
      case 'settled':
        return `Staff recorded ${what} as settled by other means, so the game no longer sends it.`;
      case 'unheard-of':
        return `The wallet says that it never saw the stake, so ${what} is not needed.`;
      case 'conflict':
        return `The wallet holds something else under the id of ${what}, so it is still owed until staff look into it.`;
      case 'refused':
        return `The wallet has refused ${what}. It is still owed, and the game keeps trying.`;
      default:
        return `The wallet has not yet accepted ${what}. It is still owed, and the game keeps trying.`;
    }
  });
}
