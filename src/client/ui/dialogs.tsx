import { History as HistoryIcon } from 'lucide';
import type { VNode } from 'preact';
import type { PastRound } from '../adapters/past-round.ts';
import { shownAt, type Settings } from '../game/settings.ts';
import { phaseOf, type GameState } from '../game/state.ts';
import type { Ways } from '../host/ways.ts';
import { Dialog, type DialogName } from './dialog.tsx';
import { History, type HistorySource } from './history.tsx';
import { Icon } from './icon.tsx';
import { LanguageChoice } from './language-choice.tsx';
import type { TableProps } from './props.ts';
import { RealityCheck } from './reality-check.tsx';
import { RulesPage } from './rules-page.tsx';
import { SettingsForm } from './settings-form.tsx';

export interface DialogsProps extends TableProps {
  readonly settings: Settings;
  readonly onSettings: (change: Partial<Settings>) => void;
  /** Present where a server deals, which is also where a shuffle can be checked. */
  readonly history: HistorySource | undefined;
  /** Why a round failed its check, until the player has read it. */
  readonly alarm: string | null;
  readonly onAlarmRead: () => void;
  readonly ways: Ways;
  readonly languages: readonly string[];
  /** For this page only. */
  readonly onLanguage: (code: string) => void;
  /** The player's own choice, which is remembered. Resolves to whether the language came. */
  readonly onChooseLanguage: (code: string) => Promise<boolean>;
}

interface Opened {
  readonly dialog: DialogName | null;
  readonly onOpen: (dialog: DialogName | null) => void;
}

export function Dialogs({ dialog, onOpen, ...props }: DialogsProps & Opened): VNode | null {
  const { state, game, words, settings, history, alarm } = props;
  const { table } = state;
  const name = inFront(dialog, state, alarm);
  if (!name) return null;

  function turnTo(next: DialogName | null): void {
    if (name === 'alarm') props.onAlarmRead();
    onOpen(next);
  }
  function playBack(past: PastRound): void {
    turnTo(null);
    game.playBack(past);
  }
  const historyButton =
    history && (table.settings.history || name === 'reality') ? (
      <button type="button" class="plain" data-action="history" onClick={() => turnTo('history')}>
        <Icon shape={HistoryIcon} />
        {words.t('term.history')}
      </button>
    ) : undefined;

  return (
    <Dialog
      key={name}
      name={name}
      words={words}
      onClose={name === 'reality' ? undefined : () => turnTo(null)}
    >
      {name === 'reality' && <RealityCheck {...props} historyButton={historyButton} />}
      {name === 'rules' && (
        <RulesPage
          words={words}
          table={table}
          refillable={state.refillable}
          served={Boolean(history)}
          ways={props.ways}
          onLanguage={props.onLanguage}
        />
      )}
      {name === 'settings' && (
        <>
          {historyButton}
          {table.settings.language && (
            <LanguageChoice words={words} languages={props.languages} onChoose={props.onChooseLanguage} />
          )}
          <SettingsForm
            words={words}
            shown={shownAt(table)}
            seeded={Boolean(history)}
            settings={settings}
            onChange={props.onSettings}
          />
        </>
      )}
      {name === 'history' && history && (
        <History words={words} source={history} onPlayBack={state.busy ? undefined : playBack} />
      )}
      {name === 'alarm' && (
        <>
          <p role="alert">{words.t('history.finding.failed')}</p>
          <p class="code" lang="en">
            {alarm}
          </p>
          {historyButton}
        </>
      )}
    </Dialog>
  );
}

/** The alarm waits for the table to show the round that it is about. A reality check yields only to the history. */
function inFront(opened: DialogName | null, state: GameState, alarm: string | null): DialogName | null {
  if (phaseOf(state) === 'busy') return opened;
  if (alarm !== null) return 'alarm';
  return state.realityCheck && opened !== 'history' ? 'reality' : opened;
}
