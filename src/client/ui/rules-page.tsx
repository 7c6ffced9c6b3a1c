import { CircleDot, CircleDotDashed, Disc, Languages, type IconNode } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { action, outcome, term } from '../../../locales/en.json';
import { version } from '../../../package.json';
import type { Table } from '../../config/table.ts';
import { boxesOf, mainGameKey, offersEvenMoney, type Rules } from '../../engine/rules.ts';
import { paytablesOf } from '../../engine/side-bets.ts';
import { DEFAULT_LANGUAGE } from '../../locale/language.ts';
import { knownReturn, mainGameReturn } from '../game/analyser.ts';
import { visibleSettings } from '../game/settings.ts';
import type { ExitLinks } from '../host/exit-links.ts';
import { gameName, languageName, percentText, periodText } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { SIDE_BET_KEYS } from './boxes.tsx';
import { CONTROL_BUTTONS, CONTROLS, HINT_BUTTON, PAYTABLE_BUTTON } from './buttons.tsx';
import { Icon } from './icon.tsx';
import { Paytables, sideBetReturnText } from './paytable.tsx';
import { describeRules } from './rules-text.ts';
import { availableTools, TOOLS } from './status-bar.tsx';

interface RulesProps {
  readonly translator: Translator;
  readonly table: Table;
  readonly refillable: boolean;
  /** Whether it is real money, where a server deals and keeps the rounds. */
  readonly real: boolean;
  readonly exitLinks: ExitLinks;
  readonly onLanguage: (code: string) => void;
}

/** Written from the table's own configuration, so it says what is true of this table and nothing else. */
export function RulesPage(props: RulesProps): VNode {
  const { translator, table, real, exitLinks } = props;
  const { t, language, locale } = translator;
  const { rules, periods, termsUrl } = table;
  const { rulesLanguage } = table.jurisdiction;
  const settings = visibleSettings(table);
  const [opened] = useState(() => new Date());
  const generated = opened.toLocaleString(locale, { dateStyle: 'long', timeStyle: 'long' });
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
      {(table.name ?? table.game) && <p class="game-name">{gameName(translator, table)}</p>}
      {describeRules(translator, table).map((parts) => section(...parts))}
      {rules.sideBets && section(t('term.sideBets'), <Paytables {...props} />)}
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
      {section(
        t('rules.return.title'),
        <MainReturn key={mainGameKey(rules)} {...props} />,
        t(offersEvenMoney(rules) ? 'rules.return.definition' : 'rules.return.definitionNoEvenMoney'),
        rules.sideBets && t('rules.return.withoutSideBets'),
        ...paytablesOf(rules).map((paytable) => sideBetReturnText(translator, paytable, rules.decks)),
      )}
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

function MainReturn({ translator, table: { rules } }: RulesProps): VNode {
  const [rtp, setRtp] = useState<number | 'computing' | 'failed'>(knownReturn(rules) ?? 'computing');
  useEffect(() => void mainGameReturn(rules).then(setRtp, () => setRtp('failed')), []);
  return (
    <p role="status">
      {typeof rtp === 'number'
        ? translator.t('rules.return.figure', { percent: percentText(translator, rtp) })
        : translator.t(`rules.return.${rtp}`)}
    </p>
  );
}

/** Whether a control, a term or an outcome of this name can be met under the rules. */
function applies(rules: Rules, name: string): boolean {
  const conditional: Record<string, unknown> = {
    surrender: rules.surrender,
    'even-money': offersEvenMoney(rules),
    'accept-all': boxesOf(rules) > 1,
    'decline-all': boxesOf(rules) > 1,
    sideBets: rules.sideBets,
    paytable: rules.sideBets,
    pairs: rules.sideBets?.pairs,
    poker: rules.sideBets?.poker,
  };
  return !(name in conditional) || Boolean(conditional[name]);
}

function ControlList({ translator: { t }, refillable, table, exitLinks }: RulesProps): VNode {
  const { rules } = table;
  const boxKeys = Array.from({ length: boxesOf(rules) }, (_, box) => box + 1).join(' ');
  const enlarge = boxesOf(rules) > 1 ? ` ${t('rules.controls.enlarge')}` : '';
  const controls = CONTROLS.filter((name) => applies(rules, name) && (refillable || name !== 'refill'));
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
      {item(t('term.box'), t('rules.controls.box') + enlarge, { icon: CircleDot, key: boxKeys })}
      {rules.sideBets && item(t('term.sideBets'), t('rules.controls.sideBets'), { icon: CircleDotDashed })}
      {paytablesOf(rules).map(({ kind }) =>
        item(t(`term.${kind}`), t('rules.controls.sideBetKey'), {
          icon: CircleDotDashed,
          key: SIDE_BET_KEYS[kind],
        }),
      )}
      {rules.sideBets && item(t('term.paytable'), t('rules.controls.paytable'), PAYTABLE_BUTTON)}
      {controls.map((control) =>
        item(
          t(`action.${control}`),
          t(
            `rules.controls.${control === 'accept' && !offersEvenMoney(rules) ? 'acceptInsurance' : control}`,
          ),
          CONTROL_BUTTONS[control],
        ),
      )}
      {table.hint && item(t('term.hint'), t('rules.controls.hint'), HINT_BUTTON)}
      {availableTools(exitLinks).map((tool) =>
        item(t(`term.${tool}`), t(`rules.controls.${tool}`), TOOLS[tool]),
      )}
    </ul>
  );
}

function Glossary({ translator: { t }, table }: RulesProps): VNode {
  const keysOf = <Key extends string>(record: Record<Key, unknown>): Key[] =>
    (Object.keys(record) as Key[]).filter((name) => applies(table.rules, name));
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
