import type { VNode } from 'preact';
import { ACE } from '../../engine/cards.ts';
import { ACTIONS } from '../../engine/rules.ts';
import { UP_CARDS, type Chart, type ChartRow, type Place } from '../../odds/chart.ts';
import type { Translator } from '../i18n/translator.ts';
import type { Situation } from './grading.ts';
import { HandCard, MoveIcon } from './hand-card.tsx';

export const CHART_ID = 'strategy-chart';
export const MARKED_CELL_ID = 'current-hand';

interface ChartProps {
  readonly chart: Chart;
  readonly current: Situation | undefined;
  readonly translator: Translator;
}

export function StrategyChart({ chart, current, translator }: ChartProps): VNode {
  const { t } = translator;
  const cells = chart.flatMap((row) => row.cells);
  const plays = ACTIONS.filter((action) => cells.some(({ play }) => play === action));
  const markedKind = current?.place && chart[current.place.row]?.kind;
  const hand = current && <HandCard situation={current} translator={translator} />;
  return (
    <section data-review="chart">
      <h3 id={CHART_ID} tabIndex={-1}>
        {t('coach.chart.title')}
      </h3>
      <p class="note">{t('coach.chart.about')}</p>
      <ul class="legend">
        {plays.map((play) => (
          <li key={play}>
            <MoveIcon action={play} />
            {t(`action.${play}`)}
          </li>
        ))}
      </ul>
      <div class="charts">
        {(['hard', 'soft', 'pair'] as const).map((kind) => (
          <div key={kind}>
            <Grid chart={chart} kind={kind} marked={current?.place} translator={translator} />
            {kind === markedKind && <div data-review="current">{hand}</div>}
          </div>
        ))}
      </div>
      <p class="note">{t('coach.chart.otherwise')}</p>
      <p class="note">{t('coach.chart.offers')}</p>
      {current && !markedKind && (
        <div class="hands" data-review="current">
          {hand}
        </div>
      )}
    </section>
  );
}

interface GridProps {
  readonly chart: Chart;
  readonly kind: ChartRow['kind'];
  readonly marked: Place | undefined;
  readonly translator: Translator;
}

function Grid({ chart, kind, marked, translator: { t } }: GridProps): VNode {
  const markedColumn = marked && chart[marked.row]?.kind === kind ? marked.column : undefined;
  const cell = ({ play, orStand }: ChartRow['cells'][number], isMarked: boolean): VNode => {
    const action = t(`action.${play}`);
    return (
      <td
        data-play={play}
        data-or-stand={orStand || undefined}
        {...(isMarked && { id: MARKED_CELL_ID, tabIndex: -1, 'aria-current': true })}
      >
        <span role="img" aria-label={orStand ? t('coach.chart.orStand', { action }) : action}>
          <MoveIcon action={play} />
        </span>
      </td>
    );
  };
  return (
    <table data-chart={kind}>
      <caption>{t(`coach.chart.${kind}`)}</caption>
      <thead translate={false}>
        <tr>
          <td />
          {UP_CARDS.map((value, column) => (
            <th scope="col" data-marked={column === markedColumn || undefined}>
              {cardLabel(value)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {chart.map(
          (row, index) =>
            row.kind === kind && (
              <tr>
                <th scope="row" dir="ltr" translate={false} data-marked={index === marked?.row || undefined}>
                  {rowLabel(row)}
                </th>
                {row.cells.map((entry, column) =>
                  cell(entry, index === marked?.row && column === markedColumn),
                )}
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}

/** As the cards' own corners show it, in every language. */
function cardLabel(value: number): string {
  return value === ACE ? 'A' : `${value}`;
}

function rowLabel({ kind, from, to }: ChartRow): string {
  if (kind === 'pair') return `${cardLabel(from)}+${cardLabel(from)}`;
  return from === to ? `${from}` : `${from}–${to}`;
}
