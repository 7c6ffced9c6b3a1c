import { Club, Diamond, Download, Heart, Play, Shield, ShieldAlert, ShieldCheck, Spade } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { rankOf, suitOf, type Card } from '../../engine/cards.ts';
import { total } from '../../engine/hand.ts';
import type { RoundView } from '../../engine/view.ts';
import type { PastRound } from '../adapters/past-round.ts';
import { faceUp, shownInFull } from '../game/shown-round.ts';
import { boxName, cardName, handName } from '../i18n/phrases.ts';
import type { Words } from '../i18n/words.ts';
import { Icon } from './icon.tsx';

const SUIT_ICONS = { S: Spade, H: Heart, D: Diamond, C: Club };
const CHECK_ICONS = { passed: ShieldCheck, unseen: Shield, failed: ShieldAlert };

interface EntryProps {
  readonly past: PastRound;
  readonly words: Words;
  readonly onPlayBack: ((past: PastRound) => void) | undefined;
}

export function timeOf({ locale }: Words, { record }: PastRound): string {
  const time = record.startedAt ?? record.finishedAt;
  return time ? new Date(time).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'medium' }) : '';
}

/** One round of the history: a line that opens into all that is known of it. */
export function PastRoundEntry({ past, words, onPlayBack }: EntryProps): VNode {
  const { t, money } = words;
  const { record, view, choices, fault, seen } = past;
  const { proof, endedBy, phase } = record;
  const check = fault === undefined ? (seen ? 'passed' : 'unseen') : 'failed';
  const amount = (value: number | undefined): string | undefined =>
    value === undefined ? value : money(value);
  return (
    <details class="past" data-check={check} open={check === 'failed'}>
      <summary>
        <span class="when">
          {timeOf(words, past)}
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
        {view && <Hands view={view} words={words} />}
        <Row name={t('history.bets')}>
          {record.bets.map(
            (bet, box) =>
              bet > 0 && <div>{t('controls.box', { box: boxName(words, box), amount: money(bet) })}</div>,
          )}
        </Row>
        <Row name={t('history.choices')}>
          {choices.length === 0 && t('history.noChoices')}
          {choices.map(({ box, action }) => (
            <div>{t('history.choice', { box: boxName(words, box), action: t(`action.${action}`) })}</div>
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
      </dl>
      <p class="finding">
        {t(`history.finding.${check}`)} <span lang="en">{fault}</span>
      </p>
      <div class="buttons">
        <button
          type="button"
          class="plain"
          data-action="play-back"
          disabled={!onPlayBack || past.events.length === 0}
          onClick={() => onPlayBack?.(past)}
        >
          <Icon shape={Play} />
          {t('history.playBack')}
        </button>
        <a
          class="plain"
          data-action="save"
          download={`round-${record.id ?? proof.commitment}.json`}
          href={`data:application/json,${encodeURIComponent(JSON.stringify({ ...record, seen }))}`}
        >
          <Icon shape={Download} />
          {t('history.save')}
        </a>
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

function Hands({ view, words }: { readonly view: RoundView; readonly words: Words }): VNode {
  const { t, money } = words;
  const round = shownInFull(view);
  const cards = (held: readonly Card[]): VNode => (
    <div class="cards">
      {held.map((card) => (
        <span class={`card ${suitOf(card)}`} role="img" aria-label={cardName(words, card)}>
          {rankOf(card).replace('T', '10')}
          <Icon shape={SUIT_ICONS[suitOf(card)]} />
        </span>
      ))}
      <b>{total(held)}</b>
    </div>
  );
  return (
    <>
      {view.dealer.length > 0 && <Row name={t('term.dealer')}>{cards(faceUp(view.dealer))}</Row>}
      {view.hands.map(
        ({ cards: held, outcome, stake, returned, insurance, insuranceReturned = 0 }, index) => (
          <Row name={handName(words, round, index)}>
            {cards(held)}
            {outcome && (
              <div>
                {t('history.result', {
                  what: t(`outcome.${outcome}`),
                  staked: money(stake),
                  returned: money(returned ?? 0),
                })}
              </div>
            )}
            {outcome && insurance !== undefined && (
              <div>
                {t('history.result', {
                  what: t('term.insurance'),
                  staked: money(insurance),
                  returned: money(insuranceReturned),
                })}
              </div>
            )}
          </Row>
        ),
      )}
    </>
  );
}
