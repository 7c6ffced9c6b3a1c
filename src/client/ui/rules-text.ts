import {
  blackjackOdds,
  DOUBLE_RANGES,
  EVEN_ODDS,
  fullRules,
  INSURANCE_ODDS,
  offersEvenMoney,
} from '../../engine/rules.ts';
import type { ShownTable } from '../game/tables.ts';
import { dealerRule, oddsText, periodText } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';

export type Section = readonly [title: string, ...paragraphs: (string | false)[]];

/** How the game is played at one table. No rule, limit or payout is in the texts themselves. */
export function describeRules(translator: Translator, table: ShownTable): Section[] {
  const { t, shortMoney } = translator;
  const rules = fullRules(table.rules);
  const { boxes, splitHands, doubleOn } = rules;
  const { minRoundSeconds } = table.jurisdiction;
  const limits = { min: shortMoney(table.limits.min), max: shortMoney(table.limits.max) };
  const even = oddsText(translator, EVEN_ODDS);
  const blackjack = oddsText(translator, blackjackOdds(rules));
  const evenMoney = offersEvenMoney(rules);
  const oneBox = boxes === 1 ? 'OneBox' : '';
  const noHole = rules.holeCard ? '' : 'NoHole';
  const sections: (Section | false)[] = [
    [
      t('rules.game.title'),
      t('rules.game.aim'),
      t('rules.game.shoe', { count: rules.decks }),
      t(table.rules.sideBets ? 'rules.game.valuesWithSideBets' : 'rules.game.values'),
      !table.limitsUnknown && t(`rules.game.bets${oneBox}`, { boxes, ...limits }),
      t(`rules.game.deal${oneBox}${noHole}`),
      t(rules.surrender ? 'rules.game.playWithSurrender' : 'rules.game.play'),
      dealerRule(translator, rules, 'rules.game'),
      t('rules.game.settle', { odds: even }),
      minRoundSeconds > 0 &&
        t('rules.game.pace', { period: periodText(translator, minRoundSeconds, 'second') }),
    ],
    [
      t('outcome.blackjack'),
      t('rules.blackjack.pays', { odds: blackjack }),
      t(rules.holeCard ? 'rules.blackjack.peek' : 'rules.blackjack.noPeek'),
    ],
    [
      t('term.insurance'),
      t(evenMoney ? 'rules.insurance' : 'rules.insuranceOfBlackjack', {
        odds: oddsText(translator, INSURANCE_ODDS),
      }),
    ],
    evenMoney && [t('outcome.even-money'), t('rules.evenMoney', { even, blackjack })],
    [
      t('rules.splitting.title'),
      splitHands > 2 ? t('rules.splitting.again', { hands: splitHands }) : t('rules.splitting.how'),
      t('rules.splitting.aces', { odds: even }),
      splitHands > 2 && t(rules.resplitAces ? 'rules.splitting.acesAgain' : 'rules.splitting.acesOnce'),
    ],
    [
      t('rules.doubling.title'),
      doubleOn === 'any' ? t('rules.doubling.how') : t('rules.doubling.onTotals', DOUBLE_RANGES[doubleOn]),
      t(rules.doubleAfterSplit ? 'rules.doubling.afterSplit' : 'rules.doubling.notAfterSplit'),
    ],
    rules.surrender && [t('action.surrender'), t('rules.surrender')],
  ];
  return sections.filter((section) => section !== false);
}
