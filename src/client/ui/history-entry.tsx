import { Download, Play, Shield, ShieldAlert, ShieldCheck, ShieldQuestionMark } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import type { Table } from '../../config/table.ts';
import type { Card } from '../../engine/cards.ts';
import { total } from '../../engine/hand.ts';
import type { Rules } from '../../engine/rules.ts';
import { stakesOf } from '../../engine/stakes.ts';
import type { RoundView } from '../../engine/view.ts';
import type { CheckedRound } from '../fairness/checker.ts';
import { stakedSpots } from '../game/limits.ts';
import { faceUp, shownRoundOf } from '../game/shown-round.ts';
import { tableUnder } from '../game/tables.ts';
import { boxName, gameName, handName, roundTimeText, sideBetOutcomeText, spotName } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { Cards } from './cards.tsx';
import { Icon } from './icon.tsx';

const CHECK_ICONS = {
  passed: ShieldCheck,
  unseen: Shield,
  unchecked: ShieldQuestionMark,
  failed: ShieldAlert,
};

interface EntryProps {
  readonly checked: CheckedRound;
  /** The player's own, which need not be where the round was played. */
  readonly table: Table;
  readonly translator: Translator;
  /** False in a sandbox that forbids downloads. */
  readonly canSave: boolean;
  readonly onPlayBack: ((checked: CheckedRound) => void) | undefined;
}

/** One round of the history: a line that opens into all that is known of it. */
export function HistoryEntry({ checked, table, translator, canSave, onPlayBack }: EntryProps): VNode {
  const { t, money } = translator;
  const { record, view, choices, failure, seen, sent, unchecked } = checked;
  const { proof, endedBy, phase } = record;
  const unlessFailed = unchecked ? 'unchecked' : seen ? 'passed' : 'unseen';
  const check = failure === undefined ? unlessFailed : 'failed';
  const amount = (value: number | undefined): string | undefined =>
    value === undefined ? value : money(value);
  const openingStakes = stakedSpots(record).sort((a, b) => a.box - b.box);
  return (
    <details class="past" data-check={check} open={check === 'failed'}>
      <summary>
        <span class="when">
          {roundTimeText(translator, record)}
          <small>{gameName(translator, tableUnder(table, record.rules))}</small>
          <small>
            {t('history.summary', { staked: money(record.staked), returned: money(record.returned) })}
          </small>
        </span>
        <span class="check">
          <Icon shape={CHECK_ICONS[check]} />
          {t(`history.check.${check}`)}
        </span>
      </summary>
      {phase === 'void' && <p>{t('notice.void')}</p>}
      {endedBy === 'timeout' && <p>{t('history.playedOut')}</p>}
      <dl>
        {view && <Hands view={view} rules={record.rules} translator={translator} />}
        <Row name={t('history.bets')}>
          {openingStakes.map((spot) => (
            <div>
              {t('controls.box', {
                box: spotName(translator, record.rules, spot),
                amount: money(spot.stake),
              })}
            </div>
          ))}
        </Row>
        <Row name={t('history.choices')}>
          {unchecked && record.actions.map((action) => <div>{t(`action.${action}`)}</div>)}
          {(unchecked ? record.actions : choices).length === 0 && t('history.noChoices')}
          {choices.map(({ box, action }) => (
            <div>
              {t('history.choice', {
                box: boxName(translator, record.rules, box),
                action: t(`action.${action}`),
              })}
            </div>
          ))}
        </Row>
        <Row name={t('history.balanceBefore')}>{amount(record.balanceBefore)}</Row>
        <Row name={t('history.balanceAfter')}>{amount(record.balanceAfter)}</Row>
        <Row name={t('history.id')} code>
          {record.id}
        </Row>
        <Row name={t('history.commitment')} code>
          {proof.commitment}
        </Row>
        <Row name={t('history.serverSeed')} code>
          {proof.serverSeed}
        </Row>
        <Row name={t('history.clientSeed')} code>
          {proof.clientSeed}
        </Row>
        <Row name={t('history.particulars')} code>
          {failure && <span lang="en">{failure.message}</span>}
        </Row>
      </dl>
      <p class="finding">
        {t(`history.finding.${check}`)} {failure?.cause && t(`history.cause.${failure.cause}`)}
      </p>
      {check === 'passed' && (sent?.moves.length ?? 0) < record.actions.length && (
        <p>{t('history.otherMoves')}</p>
      )}
      <div class="buttons">
        <button
          type="button"
          class="plain"
          data-action="play-back"
          disabled={!onPlayBack || checked.events.length === 0}
          onClick={() => onPlayBack?.(checked)}
        >
          <Icon shape={Play} />
          {t('history.playBack')}
        </button>
        {canSave && (
          <a
            class="plain"
            data-action="save"
            download={`round-${record.id ?? proof.commitment}.json`}
            href={`data:application/json,${encodeURIComponent(JSON.stringify({ ...record, seen, sent }))}`}
          >
            <Icon shape={Download} />
            {t('history.save')}
          </a>
        )}
      </div>
    </details>
  );
}

function Row({
  name,
  code,
  children,
}: {
  readonly name: string;
  readonly code?: boolean;
  readonly children: ComponentChildren;
}): VNode | null {
  return children === undefined ? null : (
    <div>
      <dt>{name}</dt>
      <dd class={code ? 'code' : undefined}>{children}</dd>
    </div>
  );
}

function Hands({
  view,
  rules,
  translator,
}: {
  readonly view: RoundView;
  readonly rules: Rules;
  readonly translator: Translator;
}): VNode {
  const { t, money } = translator;
  const round = shownRoundOf(view);
  const cards = (hand: readonly Card[]): VNode => (
    <Cards cards={hand} translator={translator}>
      <b>{total(hand)}</b>
    </Cards>
  );
  return (
    <>
      {view.dealer.length > 0 && <Row name={t('term.dealer')}>{cards(faceUp(view.dealer))}</Row>}
      {view.hands.map(({ outcome, ...hand }, index) => (
        <Row name={handName(translator, rules, round, index)}>
          {cards(hand.cards)}
          {outcome &&
            stakesOf({ hands: [hand] }).map(({ kind, amount, returned = 0 }) => (
              <div>
                {t('history.result', {
                  what: t(kind === 'main' ? `outcome.${outcome}` : `term.${kind}`),
                  staked: money(amount),
                  returned: money(returned),
                })}
              </div>
            ))}
        </Row>
      ))}
      {round.sideBets?.map(
        ({ outcome, returned = 0, ...bet }) =>
          outcome && (
            <Row name={spotName(translator, rules, bet)}>
              {t('history.result', {
                what: sideBetOutcomeText(translator, outcome),
                staked: money(bet.stake),
                returned: money(returned),
              })}
            </Row>
          ),
      )}
    </>
  );
}
