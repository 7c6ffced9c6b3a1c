import { History as HistoryIcon } from 'lucide';
import type { VNode } from 'preact';
import type { PastRound } from '../adapters/past-round.ts';
import type { Settings } from '../game/settings.ts';
import { phaseOf } from '../game/state.ts';
import { Dialog, type DialogName } from './dialog.tsx';
import { History, type HistorySource } from './history.tsx';
import { Icon } from './icon.tsx';
import type { TableProps } from './props.ts';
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
}

interface Opened {
  readonly dialog: DialogName | null;
  readonly onOpen: (dialog: DialogName | null) => void;
}

export function Dialogs({ dialog, onOpen, ...props }: DialogsProps & Opened): VNode | null {
  const { state, game, words, settings, history, alarm } = props;
  const { table } = state;
  // The alarm waits for the table to show the round that it is about.
  const name = alarm !== null && phaseOf(state) !== 'busy' ? 'alarm' : dialog;
  if (!name) return null;

  function turnTo(next: DialogName | null): void {
    if (name === 'alarm') props.onAlarmRead();
    onOpen(next);
  }
  function playBack(past: PastRound): void {
    turnTo(null);
    game.playBack(past);
  }
  const historyButton = history && table.settings.history && (
    <button type="button" class="plain" data-action="history" onClick={() => turnTo('history')}>
      <Icon shape={HistoryIcon} />
      {words.t('term.history')}
    </button>
  );

  return (
    <Dialog key={name} name={name} words={words} onClose={() => turnTo(null)}>
      {name === 'rules' && (
        <RulesPage words={words} table={table} refillable={state.refillable} served={Boolean(history)} />
      )}
      {name === 'settings' && (
        <>
          {historyButton}
          <SettingsForm
            words={words}
            shown={table.settings}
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
