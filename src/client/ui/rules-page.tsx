import { ArrowUp, CircleDot, CircleDotDashed, Disc, Languages, type IconNode } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { action, outcome, term } from '../../../locales/en.json';
import { version } from '../../../package.json';
import {
  blackjackOdds,
  boxesOf,
  EVEN_ODDS,
  INSURANCE_ODDS,
  mainGameKey,
  offersEvenMoney,
  type Rules,
} from '../../engine/rules.ts';
import { paytablesOf } from '../../engine/side-bets.ts';
import { chanceOfLine, sideBetReturn } from '../../odds/side-bets.ts';
import { DEFAULT_LANGUAGE } from '../../locale/language.ts';
import { DEFAULT_BREAK_MINUTES } from '../../protocol/session-limits.ts';
import { knownReturn, mainGameReturn } from '../game/analyser.ts';
import { limitsOf } from '../game/limits.ts';
import { visibleSettings } from '../game/settings.ts';
import type { ShownTable } from '../game/tables.ts';
import type { ExitLinks } from '../host/exit-links.ts';
import { dateText, gameName, languageName, oddsText, percentText, periodText } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { SIDE_BET_KEYS } from './boxes.tsx';
import { CONTROL_BUTTONS, CONTROLS, HINT_BUTTON, PAYTABLE_BUTTON } from './buttons.tsx';
import { Icon } from './icon.tsx';
import { jumpTo } from './jump-to.ts';
import { Paytables, sideBetReturnText } from './paytable.tsx';
import { describeRules } from './rules-text.ts';
import { availableTools, TOOLS } from './status-bar.tsx';

interface RulesProps {
  readonly translator: Translator;
  readonly table: ShownTable;
  readonly refillable: boolean;
  /** Whether session limits are in force. */
  readonly limited: boolean;
  /** Whether it is real money, where a server deals and keeps the rounds. */
  readonly real: boolean;
  readonly exitLinks: ExitLinks;
  readonly onLanguage: (code: string) => void;
}

/** Each text among the parts is a paragraph. */
type Section = readonly [title: string, ...parts: ComponentChildren[]];

/** The main game's return, or why it is not known. */
type MainReturn = number | 'computing' | 'failed';

const CONTENTS_ID = 'rules-contents';

/** Written from the table's own configuration, so it says what is true of this table and nothing else. */
export function RulesPage(props: RulesProps): VNode {
  const { translator, table } = props;
  const { t, language } = translator;
  const { rulesLanguage } = table.jurisdiction;
  const [opened] = useState(() => new Date());
  const generated = dateText(translator, opened, 'long');
  const rtp = useMainReturn(table.rules);
  const sections = sectionsOf(props, rtp);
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
      {table.limitsUnknown && <p>{t('rules.playback')}</p>}
      <Summary {...props} rtp={rtp} />
      <nav aria-labelledby={CONTENTS_ID}>
        <h3 id={CONTENTS_ID} tabIndex={-1}>
          {t('rules.contents')}
        </h3>
        <ul>
          {sections.map(([title], index) => (
            <li>
              <button type="button" class="plain" onClick={() => jumpTo(`rules-${index}`)}>
                {title}
              </button>
            </li>
          ))}
        </ul>
      </nav>
      {sections.map(([title, ...parts], index) => (
        <section>
          <div class="heading">
            <h3 id={`rules-${index}`} tabIndex={-1}>
              {title}
            </h3>
            <button type="button" aria-label={t('rules.contents')} onClick={() => jumpTo(CONTENTS_ID)}>
              <Icon shape={ArrowUp} />
            </button>
          </div>
          {parts.map((part) => (part && typeof part === 'string' ? <p>{part}</p> : part))}
        </section>
      ))}
      <footer>{t('rules.version', { version, generated })}</footer>
    </>
  );
}

function useMainReturn(rules: Rules): MainReturn {
  const key = mainGameKey(rules);
  const [answers, setAnswers] = useState<Record<string, MainReturn>>({});
  useEffect(() => {
    const note = (answer: MainReturn): void => setAnswers((others) => ({ ...others, [key]: answer }));
    mainGameReturn(rules).then(note, () => note('failed'));
  }, [key]);
  return knownReturn(rules) ?? answers[key] ?? 'computing';
}

/** What most players open the rules for. */
function Summary({ translator, table, rtp }: RulesProps & { readonly rtp: MainReturn }): VNode {
  const { t, shortMoney } = translator;
  const { rules } = table;
  const range = ({ min, max }: ShownTable['limits']): string | false =>
    !table.limitsUnknown && t('rules.summary.range', { min: shortMoney(min), max: shortMoney(max) });
  const row = (name: string, value: string | false, note?: string): VNode | false =>
    value !== false && (
      <div>
        <dt>{name}</dt>
        <dd>
          {value}
          {note && <small>{note}</small>}
        </dd>
      </div>
    );
  return (
    <section class="summary">
      <h3>{t('rules.summary.title')}</h3>
      <dl>
        {row(t('outcome.blackjack'), oddsText(translator, blackjackOdds(rules)))}
        {row(t('outcome.win'), oddsText(translator, EVEN_ODDS))}
        {row(t('term.insurance'), oddsText(translator, INSURANCE_ODDS))}
        {row(t('term.bet'), range(table.limits))}
        {row(
          t('rules.return.title'),
          rtp === 'computing' ? '…' : rtp !== 'failed' && percentText(translator, rtp),
        )}
        {paytablesOf(rules).map((paytable) => {
          const { kind, lines } = paytable;
          const possible = lines.filter(({ line }) => chanceOfLine(kind, line, rules.decks) > 0);
          const odds = oddsText(translator, { pays: Math.max(...possible.map((line) => line.odds)), to: 1 });
          const percent = percentText(translator, sideBetReturn(paytable, rules.decks));
          return row(
            t(`term.${kind}`),
            t('rules.summary.upTo', { odds }),
            `${t('rules.return.title')} ${percent}`,
          );
        })}
        {rules.sideBets && row(t('term.sideBets'), range(limitsOf(table, 'pairs')))}
      </dl>
    </section>
  );
}

function sectionsOf(props: RulesProps, rtp: MainReturn): Section[] {
  const { translator, table, real, exitLinks } = props;
  const { t, language } = translator;
  const { rules, periods, termsUrl, jurisdiction } = table;
  const settings = visibleSettings(table);
  const period = (count: number, unit: Parameters<typeof periodText>[2]): { period: string } => ({
    period: periodText(translator, count, unit),
  });
  const sections: (Section | false | undefined)[] = [
    ...describeRules(translator, table),
    rules.sideBets && [t('term.sideBets'), <Paytables {...props} />],
    [t('rules.controls.title'), t('rules.controls.keyboard'), <ControlList {...props} />],
    table.hint && [t('term.review'), t('coach.about'), t('rules.coach'), t('coach.edge')],
    [
      t('term.settings'),
      settings.language && t('rules.settings.language'),
      settings.speed && t('rules.settings.speed'),
      settings.soundtrack && t('rules.settings.soundtrack'),
      real && settings.history && t('rules.settings.history'),
      t('rules.settings.play'),
      t('rules.settings.sound'),
      t('rules.settings.hidden'),
    ],
    [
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
    ],
    (props.limited || jurisdiction.sessionLimits === true) && [
      t('limits.title'),
      t('limits.intro'),
      t('rules.limits.how'),
      t('limits.lastRound'),
      real && t('rules.limits.everywhere'),
      // Limits that were set at another table keep that table's break.
      jurisdiction.sessionLimits &&
        t('rules.limits.lapse', period(jurisdiction.sessionBreakMinutes ?? DEFAULT_BREAK_MINUTES, 'minute')),
    ],
    real && [t('rules.fairness.title'), t('rules.fairness.how')],
    [t('rules.malfunction.title'), t('rules.malfunction.voids')],
    [
      t('rules.return.title'),
      <p role="status">
        {typeof rtp === 'number'
          ? t('rules.return.figure', { percent: percentText(translator, rtp) })
          : t(`rules.return.${rtp}`)}
      </p>,
      t(offersEvenMoney(rules) ? 'rules.return.definition' : 'rules.return.definitionNoEvenMoney'),
      rules.sideBets && t('rules.return.withoutSideBets'),
      ...paytablesOf(rules).map((paytable) => sideBetReturnText(translator, paytable, rules.decks)),
    ],
    language !== DEFAULT_LANGUAGE && [t('rules.glossary.title'), <Glossary {...props} />],
  ];
  return sections.filter((section) => section !== false && section !== undefined);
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

function ControlList({ translator: { t }, refillable, limited, table, exitLinks }: RulesProps): VNode {
  const { rules } = table;
  const boxKeys = Array.from({ length: boxesOf(rules) }, (_, box) => box + 1).join(' ');
  const boxText = [t('rules.controls.box'), t('rules.controls.nextBet')];
  if (boxesOf(rules) > 1) boxText.push(t('rules.controls.enlargeCards'));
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
      {item(t('term.box'), boxText.join(' '), { icon: CircleDot, key: boxKeys })}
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
      {availableTools(exitLinks, table, limited).map((tool) =>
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
