import { CircleCheck } from 'lucide';
import type { VNode } from 'preact';
import type { Owed, OwedTransaction } from '../../../server/console/api.ts';
import { call } from '../api.ts';
import { Empty, Facts, Id, Loaded, Panel, PlayerLink, RoundLink } from '../components.tsx';
import { counted, money, operatorName, walletName } from '../format.ts';
import { useLoad } from '../loading.ts';
import { useOffice } from '../office.ts';
import { Page } from '../page.tsx';
import { CallState, KIND_NAMES, PaymentActions } from '../round/actions.tsx';
import { Table } from '../table.tsx';
import { ageText, momentText } from '../time.ts';

const ADVICE: Record<OwedTransaction['standing'], string> = {
  retrying: 'The game keeps sending it. Act only if it grows old.',
  refused: 'The game keeps sending it, but the wallet’s operator must mend the cause.',
  conflict:
    'The wallet holds something else under this id, so the game has stopped. Ask its operator, then retry or settle.',
  'unheard-of': 'The wallet says that it never saw the stake. This closes by itself after an hour.',
  unanswered: 'The stake will be dealt or refunded within seconds.',
};

export function OwedPage(): VNode {
  const { operator } = useOffice();
  const owed = useLoad(
    operator ?? '',
    () => call('GET /api/owed', { query: { operator } }),
    ({ transactions }) => transactions.length > 0,
  );
  return (
    <Page title="Owed" lead="Winnings and refunds that a wallet has not yet accepted.">
      <Loaded from={owed}>
        {(data) =>
          data.transactions.length > 0 ? (
            <Debts {...data} />
          ) : (
            <div class="panel">
              <Empty icon={CircleCheck} title="Nothing is owed">
                The wallets have accepted every payment.
              </Empty>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function Debts({ transactions, totals, more }: Owed): VNode {
  const { can, operator, timeZone } = useOffice();
  const standings = [...new Set(transactions.map(({ standing }) => standing))];
  const sums = totals.map((total): [string, VNode] => [
    `${walletName(total.wallet)} · ${total.currency}`,
    <>
      {money(total.amount, total)} <small>{counted(total.count, 'payment')}</small>
    </>,
  ]);
  return (
    <>
      {sums.length > 0 && (
        <div class="panel">
          <Facts tiles of={Object.fromEntries(sums)} />
        </div>
      )}
      <Panel title="Oldest first" note={more && 'Only the oldest are listed. The totals count them all.'}>
        <Table
          label="What is owed"
          rows={transactions}
          keyOf={({ id }) => id}
          columns={[
            {
              name: 'Player',
              cell: (owed) => (
                <>
                  <PlayerLink of={owed} /> {!operator && <small>{operatorName(owed)}</small>}
                </>
              ),
            },
            { name: 'Kind', cell: ({ kind }) => KIND_NAMES[kind] },
            { name: 'Amount', kind: 'figure aside', cell: (owed) => money(owed.amount, owed) },
            {
              name: 'Waiting',
              cell: ({ since }) => (
                <time dateTime={since} title={momentText(since, timeZone)}>
                  {ageText(since)}
                </time>
              ),
            },
            { name: 'Round', cell: ({ round }) => <RoundLink id={round} /> },
            { name: 'Transaction', cell: ({ id }) => <Id of={id} name="transaction’s id" short /> },
            {
              name: 'State',
              kind: 'text',
              cell: ({ standing, attempts, lastError }) => (
                <>
                  <CallState of={standing} />{' '}
                  {lastError && (
                    <small>
                      {counted(attempts ?? 1, 'attempt')}: <bdi>{lastError}</bdi>
                    </small>
                  )}
                </>
              ),
            },
            can('admin') && {
              name: 'Actions',
              kind: 'actions',
              cell: (owed) => <PaymentActions payment={owed} />,
            },
          ]}
        />
      </Panel>
      <ul class="advice" aria-label="What each state means">
        {standings.map((standing) => (
          <li key={standing}>
            <CallState of={standing} /> {ADVICE[standing]}
          </li>
        ))}
      </ul>
    </>
  );
}
