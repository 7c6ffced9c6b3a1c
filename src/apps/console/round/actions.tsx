// What an admin can do about a round or a payment, wherever it is listed.
import type { VNode } from 'preact';
import type { Currency, Owner, RoundReport, WalletCall } from '../../../server/console/api.ts';
import { call, RequestError } from '../api.ts';
import { Badge, type Tone } from '../components.tsx';
import { Action } from '../confirm.tsx';
import { money } from '../format.ts';
import type { Confirmation } from '../office.ts';
import { momentText } from '../time.ts';

async function unfinishedRound(id: string): Promise<RoundReport> {
  const round = await call('GET /api/rounds/:id', { id });
  if (round.state !== 'open') throw new RequestError('refused', 'This round has finished in the meantime.');
  return round;
}

function factsOf(round: RoundReport): Confirmation['facts'] {
  return {
    Player: <bdi>{round.player}</bdi>,
    Dealt: `${momentText(round.startedAt, round.timeZone)} (${round.timeZone})`,
    Staked: money(round.staked, round),
    'Won on side bets': round.sideWin > 0 && money(round.sideWin, round),
  };
}

function playOut(round: RoundReport): Confirmation {
  return {
    id: `play-out ${round.id}`,
    title: 'Play out this round?',
    facts: factsOf(round),
    effect:
      'The game declines any offer, stands on every hand and pays the result, with any side bet that has won. The player may win or lose. This cannot be undone.',
    verb: 'Play out round',
    async run(reason) {
      const { returned } = await call('POST /api/rounds/:id/play-out', { id: round.id, body: { reason } });
      return `The round was played out, and returned ${money(returned, round)}.`;
    },
  };
}

function voidRound(round: RoundReport): Confirmation {
  const cancelSideWin = round.sideWin > 0;
  return {
    id: `void ${round.id}`,
    title: 'Void this round?',
    facts: factsOf(round),
    effect: `The round ends with no result, and its stakes of ${money(round.staked, round)} go back to the player’s wallet. This cannot be undone.`,
    acknowledgement: cancelSideWin
      ? `Cancel the ${money(round.sideWin, round)} that the player has already won on side bets. Playing the round out would pay it.`
      : undefined,
    verb: 'Void round',
    isDestructive: true,
    async run(reason) {
      const { returned } = await call('POST /api/rounds/:id/void', {
        id: round.id,
        body: { reason, cancelSideWin },
      });
      return `The round is void. ${money(returned, round)} is on its way back to the player.`;
    },
  };
}

export function RoundActions({ id }: { readonly id: string }): VNode {
  return (
    <span class="buttons">
      <Action ask={() => unfinishedRound(id).then(playOut)}>Play out</Action>
      <Action ask={() => unfinishedRound(id).then(voidRound)}>Void</Action>
    </span>
  );
}

export const KIND_NAMES: Record<WalletCall['kind'], string> = {
  bet: 'Stake',
  win: 'Payment',
  rollback: 'Refund',
};

const STATES: Record<WalletCall['state'], [string, Tone]> = {
  taken: ['Taken', 'good'],
  paid: ['Paid', 'good'],
  unanswered: ['Unanswered', 'info'],
  'rolled-back': ['No clear answer', 'warning'],
  retrying: ['Retrying', 'warning'],
  'unheard-of': ['Stake never seen', 'plain'],
  refused: ['Refused', 'bad'],
  conflict: ['Conflict', 'bad'],
  settled: ['Settled by hand', 'plain'],
};

export function CallState({ of }: { readonly of: WalletCall['state'] }): VNode {
  const [name, tone] = STATES[of];
  return <Badge tone={tone}>{name}</Badge>;
}

type Payment = Pick<WalletCall, 'id' | 'kind' | 'amount'> & Currency & Pick<Owner, 'player'>;

export function PaymentActions({ payment }: { readonly payment: Payment }): VNode {
  const { id, kind, player } = payment;
  const amount = money(payment.amount, payment);
  const facts = { Player: <bdi>{player}</bdi>, [KIND_NAMES[kind]]: amount, Transaction: <code>{id}</code> };
  const retry = (): Confirmation => ({
    id: `retry ${id}`,
    title: 'Send this again now?',
    facts,
    effect: `The game sends ${amount} to the wallet again under the same id, so it cannot be paid twice.`,
    verb: 'Retry now',
    run: (reason) =>
      call('POST /api/payments/:id/retry', { id, body: { reason } }).then(
        () => `${amount} is being sent again.`,
      ),
  });
  const settle = (): Confirmation => ({
    id: `settle ${id}`,
    title: 'Mark this as settled?',
    facts,
    effect:
      kind === 'bet'
        ? `No money moves. The game deals no cards for this stake and sends no refund, even if the wallet took the ${amount}.`
        : `No money moves. The game stops trying, and will never pay this ${amount}.`,
    acknowledgement: 'I have checked with the wallet that the player is no longer owed this money.',
    verb: 'Mark as settled',
    isDestructive: true,
    run: (reason) =>
      call('POST /api/payments/:id/settle', { id, body: { reason } }).then(
        () => `${amount} is marked as settled.`,
      ),
  });
  return (
    <span class="buttons">
      {kind !== 'bet' && <Action ask={retry}>Retry</Action>}
      <Action ask={settle}>Settle</Action>
    </span>
  );
}
