import { createHash } from 'node:crypto';
import type { ComponentChildren, VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { exactDecimal } from '../../config/currency.ts';
import type { Card } from '../../engine/cards.ts';
import { rulesKey } from '../../engine/rules.ts';
import { listSideBets, type SideBetKind, type SideBetResult } from '../../engine/side-bets.ts';
import { stakesOf, totalReturned } from '../../engine/stakes.ts';
import type { RoundView } from '../../engine/view.ts';
import type { FinishedRound } from '../../protocol/history.ts';
import type { WalletCall } from '../console/api.ts';
import type { RoundDetail } from './rounds.ts';

const STYLE = `
body { margin: 0 auto; max-width: 56rem; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; color: #1b2420; background: #fff }
section { overflow-x: auto }
table { border-collapse: collapse; width: 100% }
th, td { padding: .35rem 1rem .35rem 0; border-top: 1px solid #d5dbd8; text-align: start }
th { font-weight: 600; white-space: nowrap }
code { overflow-wrap: anywhere; font-size: .85rem }
b { display: inline-block; margin: .1rem .25rem .1rem 0; padding: .1rem .35rem; border: 1px solid #8a948f; border-radius: .25rem }
.H, .D { color: #b3202c }`;

/** No script, and any site may frame it: a casino shows it inside its own back office. */
export const PAGE_POLICY = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`;

export const NO_SUCH_PAGE = page(<p>This link is wrong or out of date. Ask the casino for a new one.</p>);

const SUITS: Readonly<Record<string, string>> = { S: '♠', H: '♥', D: '♦', C: '♣' };
const STATE_TEXTS = {
  unfinished: 'Still in play. Its cards show here once it has finished.',
  'never-dealt': 'Not dealt: its bet was not accepted.',
  player: 'Finished by the player',
  timeout: 'Abandoned, and played out by standing',
  void: 'Void: its stakes are returned',
};
const SIDE_BET_NAMES: Record<SideBetKind, string> = { pairs: 'Pairs', poker: 'Poker hand' };
const SIDE_BET_OUTCOMES: Record<SideBetResult['outcome'], string> = {
  suited: 'suited pair',
  coloured: 'coloured pair',
  mixed: 'mixed pair',
  suitedTrips: 'suited three of a kind',
  straightFlush: 'straight flush',
  trips: 'three of a kind',
  straight: 'straight',
  flush: 'flush',
  lose: 'lose',
};

type FormatMoney = (amount: number | undefined) => string | undefined;

/** Amounts stay in minor units if the currency's decimals are no longer known. */
export function roundPage({ id, player, currency, decimals, round, transactions }: RoundDetail): string {
  const money: FormatMoney = (amount) => {
    if (amount === undefined) return undefined;
    return `${decimals === undefined ? `${amount} minor units of` : exactDecimal(amount, decimals)} ${currency}`;
  };
  const isOver = typeof round === 'object';
  const ledger = transactions.map((entry) => [
    entry.kind,
    money(entry.amount),
    stateOf(entry),
    timeOf(entry.at),
    <code>{entry.id}</code>,
  ]);
  return page([
    facts({
      Round: <code>{id}</code>,
      Player: player,
      State: STATE_TEXTS[isOver ? (round.endedBy ?? 'player') : round],
      ...(isOver && summary(round, money)),
    }),
    isOver && round.view && hands(round.view, money),
    isOver && round.sideBets && sideBets(round, money),
    table('Transactions', ['Kind', 'Amount', 'State', 'Time', 'Id'], ledger),
    isOver && shuffle(round),
  ]);
}

function stateOf({ kind, state }: WalletCall): string {
  if (kind === 'bet') return state === 'taken' ? 'applied' : state.replace('-', ' ');
  return state === 'paid' ? state : state === 'settled' ? 'closed without payment' : 'owed';
}

function summary(round: FinishedRound, money: FormatMoney): Record<string, ComponentChildren> {
  return {
    Dealt: timeOf(round.startedAt),
    Finished: timeOf(round.finishedAt),
    Rules: round.view && rulesKey(round.rules),
    Choices: round.actions.join(', ') || 'None',
    Staked: money(round.staked),
    Returned: money(round.returned),
    'Balance before': money(round.balanceBefore),
    'Balance after': money(round.balanceAfter),
  };
}

function hands(view: RoundView, money: FormatMoney): VNode {
  const dealer = ['Dealer', view.dealer.map(face), '', '', '', ''];
  const rows = view.hands.map((hand) => [
    `Box ${hand.box + 1}`,
    hand.cards.map(face),
    money(hand.stake),
    money(hand.insurance),
    hand.outcome?.replace('-', ' '),
    hand.outcome && money(totalReturned(stakesOf({ hands: [hand] }))),
  ]);
  return table('Hands', ['Hand', 'Cards', 'Stake', 'Insurance', 'Outcome', 'Returned'], [dealer, ...rows]);
}

/** A void round has no results: its stakes went back. */
function sideBets({ sideBets, view }: FinishedRound, money: FormatMoney): VNode {
  const rows = listSideBets(sideBets).map(({ box, kind, stake }, index) => {
    const result = view?.sideBets?.[index];
    return [
      `Box ${box + 1}`,
      SIDE_BET_NAMES[kind],
      money(stake),
      result && SIDE_BET_OUTCOMES[result.outcome],
      money(result?.returned),
    ];
  });
  return table('Side bets', ['Box', 'Bet', 'Stake', 'Outcome', 'Returned'], rows);
}

function shuffle({ proof, cards }: FinishedRound): VNode {
  return (
    <>
      <h2>Shuffle</h2>
      {facts({
        'Cards as drawn': cards.map(face),
        Commitment: <code>{proof.commitment}</code>,
        'Server seed': <code>{proof.serverSeed}</code>,
        'Client seed': <code>{proof.clientSeed}</code>,
      })}
    </>
  );
}

function face(card: Card | null): VNode {
  if (card === null) return <b>?</b>;
  const suit = card.slice(1);
  return <b class={suit}>{[card.slice(0, 1).replace('T', '10'), SUITS[suit]]}</b>;
}

function timeOf(iso: string | undefined): string | undefined {
  return iso?.replace(/T(.{8}).*/, ' $1 UTC');
}

function facts(named: Record<string, ComponentChildren>): VNode {
  const rows = Object.entries(named).map(([name, fact]) => (
    <tr>
      <th scope="row">{name}</th>
      <td>{fact}</td>
    </tr>
  ));
  return <table>{rows}</table>;
}

function table(title: string, headings: readonly string[], rows: readonly ComponentChildren[][]): VNode {
  const head = headings.map((heading) => <th scope="col">{heading}</th>);
  const body = rows.map((cells) => (
    <tr>
      {cells.map((cell) => (
        <td>{cell}</td>
      ))}
    </tr>
  ));
  return (
    <>
      <h2>{title}</h2>
      <section tabindex={0}>
        <table>
          <tr>{head}</tr>
          {body}
        </table>
      </section>
    </>
  );
}

function page(content: ComponentChildren): string {
  return `<!doctype html>${renderToString(
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width" />
      <meta name="robots" content="noindex" />
      <title>Blackjack round</title>
      {/* Unescaped, since the policy holds the hash of these very bytes. */}
      <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      <main>
        <h1>Blackjack round</h1>
        {content}
      </main>
    </html>,
  )}`;
}
