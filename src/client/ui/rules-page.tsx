import { CircleDot, Disc, Languages, type IconNode } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { action, outcome, term } from '../../../locales/en.json';
import { version } from '../../../package.json';
import type { Table } from '../../config/table.ts';
import { blackjackOdds, boxesOf, EVEN_ODDS, INSURANCE_ODDS, rulesKey } from '../../engine/rules.ts';
import { DEFAULT_LANGUAGE } from '../../locale/language.ts';
import { visibleSettings } from '../game/settings.ts';
import type { ExitLinks } from '../host/exit-links.ts';
import { dealerRule, languageName, oddsText, periodText } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { CONTROL_BUTTONS, CONTROLS, HINT_BUTTON } from './buttons.tsx';
import { Icon } from './icon.tsx';
import { availableTools, TOOLS } from './status-bar.tsx';

/** Put here by the build, from the analyser: the return to player for each set of rules. */
declare const RETURNS: Record<string, number>;

interface RulesProps {
  readonly translator: Translator;
  readonly table: Table;
  readonly refillable: boolean;
  /** Whether it is real money, where a server deals and keeps the rounds. */
  readonly real: boolean;
  readonly exitLinks: ExitLinks;
  readonly onLanguage: (code: string) => void;
}

/** Written from the table's own configuration: no rule, limit or payout is in the text itself. */
export function RulesPage(props: RulesProps): VNode {
  const { translator, table, real, exitLinks } = props;
  const { t, shortMoney, language, locale } = translator;
  const { rules, limits, periods, termsUrl } = table;
  const { rulesLanguage, minRoundSeconds } = table.jurisdiction;
  const settings = visibleSettings(table);
  const [opened] = useState(() => new Date());
  const generated = opened.toLocaleString(locale, { dateStyle: 'long', timeStyle: 'long' });
  const percent = RETURNS[rulesKey(rules)]?.toLocaleString(locale, {
    style: 'percent',
    minimumFractionDigits: 2,
  });
  const even = oddsText(translator, EVEN_ODDS);
  const blackjack = oddsText(translator, blackjackOdds(rules));
  const period = (count: number, unit: Parameters<typeof periodText>[2]): { period: string } => ({
    period: periodText(translator, count, unit),
  });
  return (
    <>
      {rulesLanguage && rulesLanguage !== language && (
        <button
          type="button"
          class="plain"
          lang={rulesLanguage}
          data-action="rules-language"
          onClick={() => props.onLanguage(rulesLanguage)}
        >
          <Icon shape={Languages} />
          {languageName(rulesLanguage)}
        </button>
      )}
      {section(
        t('rules.game.title'),
        t('rules.game.aim'),
        t('rules.game.shoe', { count: rules.decks }),
        t('rules.game.values'),
        t('rules.game.bets', {
          boxes: boxesOf(rules),
          min: shortMoney(limits.min),
          max: shortMoney(limits.max),
        }),
        t('rules.game.deal'),
        t('rules.game.play'),
        dealerRule(translator, rules, 'rules.game'),
        t('rules.game.settle', { odds: even }),
        minRoundSeconds > 0 && t('rules.game.pace', period(minRoundSeconds, 'second')),
      )}
      {section(
        t('outcome.blackjack'),
        t('rules.blackjack.pays', { odds: blackjack }),
        t('rules.blackjack.peek'),
      )}
      {section(t('term.insurance'), t('rules.insurance', { odds: oddsText(translator, INSURANCE_ODDS) }))}
      {section(t('outcome.even-money'), t('rules.evenMoney', { even, blackjack }))}
      {section(
        t('rules.splitting.title'),
        t('rules.splitting.how'),
        t('rules.splitting.aces', { odds: even }),
      )}
      {section(
        t('rules.doubling.title'),
        t('rules.doubling.how'),
        t(rules.doubleAfterSplit ? 'rules.doubling.afterSplit' : 'rules.doubling.notAfterSplit'),
      )}
      {section(t('rules.controls.title'), t('rules.controls.keyboard'), <ControlList {...props} />)}
      {section(
        t('term.settings'),
        settings.language && t('rules.settings.language'),
        settings.speed && t('rules.settings.speed'),
        settings.soundtrack && t('rules.settings.soundtrack'),
        real && settings.history && t('rules.settings.history'),
        t('rules.settings.sound'),
        t('rules.settings.hidden'),
      )}
      {section(
        t('rules.sessions.title'),
        t(real ? 'rules.sessions.resume' : 'rules.sessions.fun'),
        periods && t('rules.sessions.unfinished', period(periods.unfinishedHours, 'hour')),
        periods && t('rules.sessions.idle', period(periods.idleMinutes, 'minute')),
        termsUrl && (
          <p>
            <a
              href={termsUrl}
              target="_blank"
              rel="noreferrer"
              onClick={(event) => exitLinks.onLink(event, termsUrl)}
            >
              {t('rules.sessions.terms')}
            </a>
          </p>
        ),
      )}
      {real && section(t('rules.fairness.title'), t('rules.fairness.how'))}
      {section(t('rules.malfunction.title'), t('rules.malfunction.voids'))}
      {section(t('rules.return.title'), t('rules.return.figure', { percent }), t('rules.return.definition'))}
      {language !== DEFAULT_LANGUAGE && section(t('rules.glossary.title'), <Glossary {...props} />)}
      <footer>{t('rules.version', { version, generated })}</footer>
    </>
  );
}

/** Each text among the parts is a paragraph. */
function section(title: string, ...parts: ComponentChildren[]): VNode {
  return (
    <section>
      <h3>{title}</h3>
      {parts.map((part) => (part && typeof part === 'string' ? <p>{part}</p> : part))}
    </section>
  );
}

function ControlList({ translator: { t }, refillable, table, exitLinks }: RulesProps): VNode {
  const item = (
    name: string,
    text: string,
    look: { icon: IconNode; colour?: string; key?: string },
  ): VNode => (
    <li>
      <span class={`disc ${look.colour ?? 'bare'}`}>
        <Icon shape={look.icon} />
      </span>
      <p>
        <strong>{name}</strong> {text}
      </p>
      {look.key && <kbd>{look.key}</kbd>}
    </li>
  );
  return (
    <ul class="control-list">
      {item(t('term.chips'), t('rules.controls.chips'), { icon: Disc, key: '← →' })}
      {item(t('term.box'), t('rules.controls.box'), { icon: CircleDot, key: '1 2 3' })}
      {CONTROLS.filter((control) => refillable || control !== 'refill').map((control) =>
        item(t(`action.${control}`), t(`rules.controls.${control}`), CONTROL_BUTTONS[control]),
      )}
      {table.hint && item(t('term.hint'), t('rules.controls.hint'), HINT_BUTTON)}
      {availableTools(exitLinks).map((tool) =>
        item(t(`term.${tool}`), t(`rules.controls.${tool}`), TOOLS[tool]),
      )}
    </ul>
  );
}

function Glossary({ translator: { t } }: RulesProps): VNode {
  const all = [
    ...keysOf(term).map((key) => [term[key], t(`term.${key}`)] as const),
    ...keysOf(action).map((key) => [action[key], t(`action.${key}`)] as const),
    ...keysOf(outcome).map((key) => [outcome[key], t(`outcome.${key}`)] as const),
  ];
  // One English word may have two translations, as the meter Win and the result Win do.
  const pairs = new Map(all.map((pair) => [pair.join('\n'), pair]));
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{t('rules.glossary.english')}</th>
          <th scope="col">{t('rules.glossary.translation')}</th>
        </tr>
      </thead>
      <tbody>
        {[...pairs.values()]
          .sort(([a], [b]) => a.localeCompare(b, DEFAULT_LANGUAGE))
          .map(([english, translation]) => (
            <tr key={english + translation}>
              <td lang={DEFAULT_LANGUAGE}>{english}</td>
              <td>{translation}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}
