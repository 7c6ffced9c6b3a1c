import type { VNode } from 'preact';
import type { Card } from '../../engine/cards.ts';
import { paytablesOf, type Paytable, type SideBetLine } from '../../engine/side-bets.ts';
import { chanceOfLine, sideBetReturn } from '../../odds/side-bets.ts';
import { limitsOf } from '../game/limits.ts';
import type { ShownTable } from '../game/tables.ts';
import { oddsText, percentText } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { Cards } from './cards.tsx';

export const EXAMPLES: Record<SideBetLine, readonly Card[]> = {
  suited: ['QH', 'QH'],
  coloured: ['QH', 'QD'],
  mixed: ['QH', 'QS'],
  suitedTrips: ['7S', '7S', '7S'],
  straightFlush: ['7H', '8H', '9H'],
  trips: ['7S', '7H', '7C'],
  straight: ['7H', '8S', '9D'],
  flush: ['2C', '7C', 'KC'],
};

interface PaytablesProps {
  readonly translator: Translator;
  readonly table: ShownTable;
}

/** How each side bet is won, what it pays and what it returns. */
export function Paytables({ translator, table }: PaytablesProps): VNode {
  const { t, shortMoney } = translator;
  const { rules } = table;
  const { min, max } = limitsOf(table, 'pairs');
  return (
    <>
      {!table.limitsUnknown && (
        <p>{t('rules.sideBets.how', { min: shortMoney(min), max: shortMoney(max) })}</p>
      )}
      {paytablesOf(rules).map(({ kind, lines }) => (
        <section class="side-bet" data-paytable={kind}>
          <h3>{t(`term.${kind}`)}</h3>
          <p>{t(`rules.sideBets.${kind}`)}</p>
          <table>
            <tbody>
              {lines
                // One deck holds no two cards alike, and two decks no three.
                .filter(({ line }) => chanceOfLine(kind, line, rules.decks) > 0)
                .map(({ line, odds }) => (
                  <tr>
                    <th scope="row">{t(`line.${line}`)}</th>
                    <td>
                      <Cards cards={EXAMPLES[line]} translator={translator} />
                    </td>
                    <td>{oddsText(translator, { pays: odds, to: 1 })}</td>
                  </tr>
                ))}
            </tbody>
          </table>
          <p>{sideBetReturnText(translator, { kind, lines }, rules.decks)}</p>
        </section>
      ))}
    </>
  );
}

export function sideBetReturnText(translator: Translator, paytable: Paytable, decks: number): string {
  const { t } = translator;
  const percent = percentText(translator, sideBetReturn(paytable, decks));
  return t('rules.sideBets.return', { bet: t(`term.${paytable.kind}`), percent });
}
