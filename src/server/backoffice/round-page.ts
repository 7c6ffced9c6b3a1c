import { createHash } from 'node:crypto';
import type { Card } from '../../engine/cards.ts';
import { rulesKey } from '../../engine/rules.ts';
import { stakesOf, totalReturned } from '../../engine/stakes.ts';
import type { RoundView } from '../../engine/view.ts';
import { exactDecimal } from '../../config/currency.ts';
import type { FinishedRound } from '../../protocol/history.ts';
import { Html, markup, type Content } from './html.ts';
import type { RoundDetail } from './round-detail.ts';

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

export const NO_SUCH_PAGE = page(
  markup`<p>This link is wrong or out of date. Ask the casino for a new one.</p>`,
);

const SUITS: Readonly<Record<string, string>> = { S: '♠', H: '♥', D: '♦', C: '♣' };
const STANDING = {
  unfinished: 'Still in play. Its cards show here once it has finished.',
  'never-dealt': 'Not dealt: its bet was not accepted.',
  player: 'Finished by the player',
  timeout: 'Abandoned, and played out by standing',
  void: 'Void: its stakes are returned',
};

type Money = (amount: number | undefined) => string | undefined;

export function roundPage({ id, player, currency, decimals, round, transactions }: RoundDetail): string {
  const money: Money = (amount) =>
    amount === undefined ? undefined : `${figure(amount, decimals)} ${currency}`;
  const isOver = typeof round === 'object';
  const ledger = transactions.map((entry) => [
    entry.kind,
    money(entry.amount),
    entry.state === 'intent' ? 'unanswered' : entry.state.replaceAll('-', ' '),
    timeOf(entry.at.toISOString()),
    markup`<code>${entry.id}</code>`,
  ]);
  return page([
    facts({
      Round: markup`<code>${id}</code>`,
      Player: player,
      State: STANDING[isOver ? (round.endedBy ?? 'player') : round],
      ...(isOver && summary(round, money)),
    }),
    isOver && round.view ? hands(round.view, money) : undefined,
    markup`<h2>Transactions</h2>${table(['Kind', 'Amount', 'State', 'Time', 'Id'], ledger)}`,
    isOver ? shuffle(round) : undefined,
  ]);
}

function summary(round: FinishedRound, money: Money): Record<string, Content> {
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

function hands(view: RoundView, money: Money): Html {
  const rows = view.hands.map(
    ({ box, cards, stake, insurance, outcome, returned = 0, insuranceReturned = 0 }) => [
      `Box ${box + 1}`,
      cards.map(face),
      money(stake),
      money(insurance),
      outcome?.replace('-', ' '),
      outcome &&
        money(
          totalReturned(stakesOf({ hands: [{ box, cards, stake, insurance, returned, insuranceReturned }] })),
        ),
    ],
  );
  const dealer = ['Dealer', view.dealer.map(face), '', '', '', ''];
  return markup`<h2>Hands</h2>${table(['Hand', 'Cards', 'Stake', 'Insurance', 'Outcome', 'Returned'], [dealer, ...rows])}`;
}

function shuffle({ proof, cards }: FinishedRound): Html {
  return markup`<h2>Shuffle</h2>${facts({
    'Cards as drawn': cards.map(face),
    Commitment: markup`<code>${proof.commitment}</code>`,
    'Server seed': markup`<code>${proof.serverSeed}</code>`,
    'Client seed': markup`<code>${proof.clientSeed}</code>`,
  })}`;
}

function face(card: Card | null): Html {
  if (card === null) return markup`<b>?</b>`;
  const suit = card.slice(1);
  return markup`<b class="${suit}">${card.slice(0, 1).replace('T', '10')}${SUITS[suit]}</b>`;
}

function figure(amount: number, decimals: number | undefined): string {
  return decimals === undefined ? `${amount} minor units of` : exactDecimal(amount, decimals);
}

function timeOf(iso: string | undefined): string | undefined {
  return iso?.replace(/T(.{8}).*/, ' $1 UTC');
}

function facts(named: Record<string, Content>): Html {
  const rows = Object.entries(named).map(
    ([name, fact]) => markup`<tr><th scope="row">${name}</th><td>${fact}</td></tr>`,
  );
  return markup`<table>${rows}</table>`;
}

function table(headings: readonly string[], rows: readonly (readonly Content[])[]): Html {
  const head = headings.map((heading) => markup`<th scope="col">${heading}</th>`);
  const body = rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  return markup`<section tabindex="0"><table><tr>${head}</tr>${body}</table></section>`;
}

function page(content: Content): string {
  return markup`<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><meta name="robots" content="noindex">
<title>Blackjack round</title><style>${new Html(STYLE)}</style>
<main><h1>Blackjack round</h1>${content}</main></html>`.text;
}
