import { History as HistoryIcon, X } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { CheckedRound, HistorySource } from '../fairness/checker.ts';
import { visibleSettings, type Settings } from '../game/settings.ts';
import { phaseOf, type GameState } from '../game/state.ts';
import type { ExitLinks } from '../host/exit-links.ts';
import type { Translator } from '../i18n/translator.ts';
import { History, type EntryLoader } from './history.tsx';
import { Icon } from './icon.tsx';
import { Paytables } from './paytable.tsx';
import type { TableProps } from './props.ts';
import { RealityCheck } from './reality-check.tsx';
import { RulesPage } from './rules-page.tsx';
import { LanguageChoice, SettingsForm } from './settings-form.tsx';

export type DialogName = 'rules' | 'paytable' | 'settings' | 'history' | 'alarm' | 'reality';

const TITLES = {
  rules: 'term.rules',
  paytable: 'term.paytable',
  settings: 'term.settings',
  history: 'term.history',
  alarm: 'history.alarm',
  reality: 'reality.title',
} as const;

export interface DialogsProps extends TableProps {
  readonly settings: Settings;
  readonly onSettings: (change: Partial<Settings>) => void;
  /** Present where a server deals, which is also where a shuffle can be checked. */
  readonly history: HistorySource | undefined;
  readonly loadHistoryEntry: EntryLoader;
  /** Why a round failed its check, until the player has read it. */
  readonly alarm: string | null;
  readonly onAlarmRead: () => void;
  readonly exitLinks: ExitLinks;
  /** The player has left at a reality check, and there is no lobby to go to. */
  readonly onLeft: () => void;
  readonly languages: readonly string[];
  /** For this page only. */
  readonly onLanguage: (code: string) => void;
  /** The player's own choice, which is remembered. Resolves to whether the language came. */
  readonly onChooseLanguage: (code: string) => Promise<boolean>;
}

interface OpenDialog {
  readonly dialog: DialogName | null;
  readonly onOpen: (dialog: DialogName | null) => void;
}

export function Dialogs({ dialog, onOpen, ...props }: DialogsProps & OpenDialog): VNode | null {
  const { state, game, translator, settings, history, alarm } = props;
  const { table } = state;
  const name = dialogInFront(dialog, state, alarm);
  if (!name) return null;

  function switchTo(next: DialogName | null): void {
    if (name === 'alarm') props.onAlarmRead();
    onOpen(next);
  }
  function playBack(checked: CheckedRound): void {
    switchTo(null);
    game.playBack(checked);
  }
  const historyButton =
    history && (table.settings.history || name === 'reality') ? (
      <button type="button" class="plain" data-action="history" onClick={() => switchTo('history')}>
        <Icon shape={HistoryIcon} />
        {translator.t('term.history')}
      </button>
    ) : undefined;

  return (
    <Dialog
      key={name}
      name={name}
      translator={translator}
      onClose={name === 'reality' ? undefined : () => switchTo(null)}
    >
      {name === 'reality' && <RealityCheck {...props} historyButton={historyButton} />}
      {name === 'rules' && (
        <RulesPage
          translator={translator}
          table={table}
          refillable={state.refillable}
          real={Boolean(history)}
          exitLinks={props.exitLinks}
          onLanguage={props.onLanguage}
        />
      )}
      {name === 'paytable' && <Paytables translator={translator} table={table} />}
      {name === 'settings' && (
        <>
          {historyButton}
          {table.settings.language && (
            <LanguageChoice
              translator={translator}
              languages={props.languages}
              onChoose={props.onChooseLanguage}
            />
          )}
          <SettingsForm
            translator={translator}
            shown={visibleSettings(table)}
            seeded={Boolean(history)}
            settings={settings}
            onChange={props.onSettings}
          />
        </>
      )}
      {name === 'history' && history && (
        <History
          translator={translator}
          table={table}
          source={history}
          loadEntry={props.loadHistoryEntry}
          onPlayBack={state.busy ? undefined : playBack}
        />
      )}
      {name === 'alarm' && (
        <>
          <p role="alert">{translator.t('history.finding.failed')}</p>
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
function dialogInFront(opened: DialogName | null, state: GameState, alarm: string | null): DialogName | null {
  if (phaseOf(state) === 'busy') return opened;
  if (alarm !== null) return 'alarm';
  return state.realityCheck && opened !== 'history' ? 'reality' : opened;
}

interface DialogProps {
  readonly name: DialogName;
  readonly translator: Translator;
  /** Without it, only the dialog's own buttons end it. */
  readonly onClose: (() => void) | undefined;
  readonly children: ComponentChildren;
}

function Dialog({ name, translator: { t }, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => onClose && dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class={name}
      aria-labelledby="dialog-title"
      // A browser lets a page refuse Escape only once.
      onClose={onClose ?? (() => dialog.current?.showModal())}
      onCancel={(event) => onClose ?? event.preventDefault()}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <header>
        <h2 id="dialog-title">{t(TITLES[name])}</h2>
        {onClose && (
          <button
            type="button"
            class="tool"
            data-action="close"
            aria-label={t('controls.close')}
            onClick={close}
          >
            <Icon shape={X} />
          </button>
        )}
      </header>
      <div class="body" role="region" aria-labelledby="dialog-title" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
