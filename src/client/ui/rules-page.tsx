import { CircleDot, Disc, Languages, type IconNode } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { action, outcome, term } from '../../../locales/en.json';
import { version } from '../../../package.json';
import type { Table } from '../../config/table.ts';
import { BLACKJACK_ODDS, BOXES, EVEN_ODDS, INSURANCE_ODDS, rulesKey } from '../../engine/rules.ts';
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
  const { translator, table } = props;
  const { t, shortMoney, language, locale } = translator;
  const { rules, limits } = table;
  const { rulesLanguage, minRoundSeconds } = table.jurisdiction;
  const settings = visibleSettings(table);
  const [opened] = useState(() => new Date());
  const generated = opened.toLocaleString(locale, { dateStyle: 'long', timeStyle: 'long' });
  const percent = RETURNS[rulesKey(rules)]?.toLocaleString(locale, {
    style: 'percent',
    minimumFractionDigits: 2,
  });
  const even = oddsText(translator, EVEN_ODDS);
  const blackjack = oddsText(translator, BLACKJACK_ODDS);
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
      <Section title={t('rules.game.title')}>
        <p>{t('rules.game.aim')}</p>
        <p>{t('rules.game.shoe', { count: rules.decks })}</p>
        <p>{t('rules.game.values')}</p>
        <p>
          {t('rules.game.bets', { boxes: BOXES, min: shortMoney(limits.min), max: shortMoney(limits.max) })}
        </p>
        <p>{t('rules.game.deal')}</p>
        <p>{t('rules.game.play')}</p>
        <p>{dealerRule(translator, rules, 'rules.game')}</p>
        <p>{t('rules.game.settle', { odds: even })}</p>
        {minRoundSeconds > 0 && (
          <p>{t('rules.game.pace', { period: periodText(translator, minRoundSeconds, 'second') })}</p>
        )}
      </Section>
      <Section title={t('outcome.blackjack')}>
        <p>{t('rules.blackjack.pays', { odds: blackjack })}</p>
        <p>{t('rules.blackjack.peek')}</p>
      </Section>
      <Section title={t('term.insurance')}>
        <p>{t('rules.insurance', { odds: oddsText(translator, INSURANCE_ODDS) })}</p>
      </Section>
      <Section title={t('outcome.even-money')}>
        <p>{t('rules.evenMoney', { even, blackjack })}</p>
      </Section>
      <Section title={t('rules.splitting.title')}>
        <p>{t('rules.splitting.how')}</p>
        <p>{t('rules.splitting.aces', { odds: even })}</p>
      </Section>
      <Section title={t('rules.doubling.title')}>
        <p>{t('rules.doubling.how')}</p>
        <p>{t(rules.doubleAfterSplit ? 'rules.doubling.afterSplit' : 'rules.doubling.notAfterSplit')}</p>
      </Section>
      <Section title={t('rules.controls.title')}>
        <p>{t('rules.controls.keyboard')}</p>
        <ControlList {...props} />
      </Section>
      <Section title={t('term.settings')}>
        {settings.language && <p>{t('rules.settings.language')}</p>}
        {settings.speed && <p>{t('rules.settings.speed')}</p>}
        {settings.soundtrack && <p>{t('rules.settings.soundtrack')}</p>}
        {props.real && settings.history && <p>{t('rules.settings.history')}</p>}
        <p>{t('rules.settings.sound')}</p>
        <p>{t('rules.settings.hidden')}</p>
      </Section>
      <Sessions {...props} />
      <Section title={t('rules.malfunction.title')}>
        <p>{t('rules.malfunction.voids')}</p>
      </Section>
      <Section title={t('rules.return.title')}>
        <p>{t('rules.return.figure', { percent })}</p>
        <p>{t('rules.return.definition')}</p>
      </Section>
      {language !== DEFAULT_LANGUAGE && <Glossary translator={translator} />}
      <footer>{t('rules.version', { version, generated })}</footer>
    </>
  );
}

function Section({
  title,
  children,
}: {
  readonly title: string;
  readonly children: ComponentChildren;
}): VNode {
  return (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Sessions({ translator, table: { periods, termsUrl }, real, exitLinks }: RulesProps): VNode {
  const { t } = translator;
  return (
    <>
      <Section title={t('rules.sessions.title')}>
        <p>{t(real ? 'rules.sessions.resume' : 'rules.sessions.fun')}</p>
        {periods && (
          <p>
            {t('rules.sessions.unfinished', {
              period: periodText(translator, periods.unfinishedHours, 'hour'),
            })}
          </p>
        )}
        {periods && (
          <p>{t('rules.sessions.idle', { period: periodText(translator, periods.idleMinutes, 'minute') })}</p>
        )}
        {termsUrl && (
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
        )}
      </Section>
      {real && (
        <Section title={t('rules.fairness.title')}>
          <p>{t('rules.fairness.how')}</p>
        </Section>
      )}
    </>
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

function Glossary({ translator: { t } }: { readonly translator: Translator }): VNode {
  const all = [
    ...keysOf(term).map((key) => [term[key], t(`term.${key}`)] as const),
    ...keysOf(action).map((key) => [action[key], t(`action.${key}`)] as const),
    ...keysOf(outcome).map((key) => [outcome[key], t(`outcome.${key}`)] as const),
  ];
  // One English word may have two translations, as the meter Win and the result Win do.
  const pairs = new Map(all.map((pair) => [pair.join('\n'), pair]));
  return (
    <Section title={t('rules.glossary.title')}>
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
    </Section>
  );
}

function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}
