import { CircleAlert, EyeOff, ShieldAlert, ShieldCheck } from 'lucide';
import type { VNode } from 'preact';
import { fullRules, type Rules } from '../../../engine/rules.ts';
import type { RoundReport, WalletCall } from '../../../server/console/api.ts';
import { call } from '../api.ts';
import { CopyButton, Facts, Id, Loaded, Moment, Notice, Panel, PlayerLink } from '../components.tsx';
import { counted, gameName, money, shortId } from '../format.ts';
import { useLoad } from '../loading.ts';
import { useOffice } from '../office.ts';
import { Page } from '../page.tsx';
import { accountOf } from '../round/account.ts';
import { CallState, KIND_NAMES, PaymentActions, RoundActions } from '../round/actions.tsx';
import { Result } from '../round/list.tsx';
import { Replay } from '../round/replay.tsx';
import { Table } from '../table.tsx';
import { momentText } from '../time.ts';

const UNREADABLE = {
  damaged: 'Its stored record is damaged.',
  'later-version': 'It was dealt by a later version of the game, under a rule that this one does not know.',
};

export function RoundPage(): VNode {
  const { params, can } = useOffice();
  const { id = '' } = params;
  const found = useLoad(
    id,
    () => call('GET /api/rounds/:id', { id }),
    ({ owed, bet }) => owed > 0 || bet === 'unanswered',
  );
  const round = found.data;
  return (
    <Page
      title="Round"
      heading={
        round && (
          <>
            {round.state === 'not-dealt' ? 'Stake' : 'Round'} <code>{shortId(round.id)}</code>{' '}
            <Result of={round} />
          </>
        )
      }
      lead={
        round && (
          <>
            <PlayerLink of={round} /> · {momentText(round.startedAt, round.timeZone)}
            {round.game && ` · ${gameName(round.game)}`}
          </>
        )
      }
      owner={round}
      timeZone={round?.timeZone}
      tools={round?.state === 'open' && can('admin') && <RoundActions id={round.id} />}
    >
      <Loaded from={found}>{(shown) => <Round key={shown.id} round={shown} />}</Loaded>
    </Page>
  );
}

function Round({ round }: { readonly round: RoundReport }): VNode {
  const { rules, view, unreadable, verification } = round;
  const { headline, sentences } = accountOf(round);
  const amount = (value: number | null): string | null => (value === null ? null : money(value, round));
  return (
    <>
      {verification?.ok === false && (
        <Notice tone="bad" icon={ShieldAlert} title="This round failed verification">
          Tell whoever runs the game’s server at once.
        </Notice>
      )}
      <section class="panel account" aria-label="What happened to the money">
        <div>
          <h2>
            {headline}
            <CopyButton
              text={`Round ${round.id}, ${momentText(round.startedAt, round.timeZone)} (${round.timeZone}). ${headline}. ${sentences.join(' ')}`}
              label="Copy this account"
            />
          </h2>
          <p>{sentences.join(' ')}</p>
        </div>
        <Facts
          tiles
          of={{
            'Balance before': amount(round.balanceBefore),
            Staked: amount(round.staked),
            Returned: amount(round.returned),
            'Balance after': amount(round.balanceAfter),
          }}
        />
      </section>
      {unreadable && (
        <Notice tone="warning" icon={CircleAlert} title="The cards of this round cannot be shown">
          {UNREADABLE[unreadable]}
        </Notice>
      )}
      {rules && view && <Replay round={round} rules={rules} view={view} />}
      <WalletCalls round={round} />
      <div class="columns">
        <Details round={round} />
        {round.state !== 'not-dealt' && <Fairness round={round} />}
      </div>
    </>
  );
}

const isOwed = ({ kind, state }: WalletCall): boolean =>
  kind === 'bet' ? state === 'unanswered' : state !== 'paid' && state !== 'settled';

function WalletCalls({ round }: { readonly round: RoundReport }): VNode {
  const { can } = useOffice();
  const { transactions, player, currency, decimals, timeZone } = round;
  const noteOn = (call: WalletCall): string =>
    [call.attempts > 1 && counted(call.attempts, 'attempt'), call.settledReason ?? call.lastError]
      .filter(Boolean)
      .join(': ');
  return (
    <Panel title="Wallet calls">
      <Table
        label="Wallet calls"
        rows={transactions}
        keyOf={({ id }) => id}
        columns={[
          { name: 'Call', cell: ({ kind }) => <strong>{KIND_NAMES[kind]}</strong> },
          { name: 'Amount', kind: 'figure', cell: ({ amount }) => money(amount, round) },
          { name: 'State', kind: 'aside', cell: ({ state }) => <CallState of={state} /> },
          { name: 'Time', cell: ({ at, paidAt }) => <Moment at={paidAt ?? at} timeZone={timeZone} /> },
          { name: 'Transaction', kind: 'text', cell: ({ id }) => <Id of={id} name="transaction’s id" /> },
          transactions.some(noteOn) && {
            name: 'Note',
            kind: 'text',
            cell: (call) => noteOn(call) && <bdi>{noteOn(call)}</bdi>,
          },
          can('admin') &&
            transactions.some(isOwed) && {
              name: 'Actions',
              kind: 'actions',
              cell: (call) =>
                isOwed(call) && <PaymentActions payment={{ ...call, player, currency, decimals }} />,
            },
        ]}
      />
    </Panel>
  );
}

function rulesText(given: Rules): string {
  const rules = fullRules(given);
  const phrases = [
    counted(rules.decks, 'deck'),
    `double on ${rules.doubleOn === 'any' ? 'any two cards' : rules.doubleOn}`,
    !rules.doubleAfterSplit && 'no double after a split',
    `split to ${rules.splitHands} hands`,
    rules.resplitAces && 'aces split again',
    rules.surrender && 'surrender',
    !rules.holeCard && 'no hole card',
  ];
  return phrases.filter(Boolean).join(', ');
}

function Details({ round }: { readonly round: RoundReport }): VNode {
  const { can, href } = useOffice();
  const { id, finishedAt, voidReason, rules } = round;
  return (
    <Panel
      title="Details"
      tools={can('admin') && <a href={href('audit', { round: id })}>Audit log of this round</a>}
    >
      <Facts
        of={{
          Round: <Id of={id} name="round’s id" />,
          Table: round.table,
          Rules: rules && rulesText(rules),
          Wallet: round.wallet,
          'Sub-partner': round.subPartner,
          Finished: finishedAt && momentText(finishedAt, round.timeZone),
          'Why it is void': voidReason && <bdi>{voidReason}</bdi>,
          'Server version': round.state !== 'not-dealt' && (round.serverVersion ?? 'Not recorded'),
        }}
      />
    </Panel>
  );
}

function Fairness({ round: { verification, record, state } }: { readonly round: RoundReport }): VNode {
  return (
    <Panel title="Fairness">
      {!verification ? (
        <Notice
          tone="plain"
          icon={EyeOff}
          title={state === 'open' ? 'Hidden until the round is over' : 'Nothing to verify'}
        >
          {state === 'open' && 'No member of staff can see its face-down card or its seed.'}
        </Notice>
      ) : verification.ok ? (
        <Notice tone="good" icon={ShieldCheck} title="Verified">
          The cards follow from the shuffle that was fixed before the bet
          {state === 'settled' && ', and the result follows from the rules'}.
        </Notice>
      ) : (
        <Notice tone="bad" icon={ShieldAlert} title="Not verified">
          {verification.message}
        </Notice>
      )}
      {record && (
        <Facts
          of={{
            Commitment: <Id of={record.proof.commitment} name="commitment" />,
            'Server seed': <Id of={record.proof.serverSeed} name="server seed" />,
            'Client seed': <Id of={record.proof.clientSeed} name="client seed" />,
          }}
        />
      )}
    </Panel>
  );
}
