import { History as HistoryIcon, X } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { retryableImport } from '../boot/retryable-import.ts';
import type { CheckedRound } from '../fairness/checker.ts';
import { phaseOf, type GameState } from '../game/state.ts';
import type { Translator } from '../i18n/translator.ts';
import { Deferred } from './deferred.tsx';
import type { PageProps } from './dialog-props.ts';
import { Icon } from './icon.tsx';
import { RealityCheck } from './reality-check.tsx';

export type DialogName = 'rules' | 'paytable' | 'settings' | 'history' | 'review' | 'alarm' | 'reality';

const TITLES = {
  rules: 'term.rules',
  paytable: 'term.paytable',
  settings: 'term.settings',
  history: 'term.history',
  review: 'term.review',
  alarm: 'history.alarm',
  reality: 'reality.title',
} as const;

/** Most systems allow a double click this long. */
const DOUBLE_CLICK_MS = 500;

export const loadDialogContents = retryableImport(() => import('./dialog-contents.tsx'));
export const loadReview = retryableImport(() => import('../coach/review.tsx'));

export interface DialogsProps extends PageProps {
  /** For the workbench, which shows a slow download and a failed one. */
  readonly loadContents?: typeof loadDialogContents;
}

interface OpenDialog {
  readonly dialog: DialogName | null;
  readonly onOpen: (dialog: DialogName | null) => void;
}

/** The reality check and the alarm are part of the first load, so that no failed download can keep them from a player. */
export function Dialogs({ dialog, onOpen, ...props }: DialogsProps & OpenDialog): VNode | null {
  const { state, game, translator, history, alarm, loadContents = loadDialogContents } = props;
  const { table } = state;
  // A dialog that is opened tries again, and reports a failure.
  useEffect(() => void loadContents().catch(() => undefined), []);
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
      {name === 'alarm' && (
        <>
          <p role="alert">{translator.t('history.finding.failed')}</p>
          <p class="code" lang="en">
            {alarm}
          </p>
          {historyButton}
        </>
      )}
      {name === 'review' && (
        <Deferred load={loadReview} translator={translator}>
          {({ ReviewPage }) => <ReviewPage {...props} />}
        </Deferred>
      )}
      {name !== 'reality' && name !== 'alarm' && name !== 'review' && (
        <Deferred load={loadContents} translator={translator}>
          {({ DialogContents }) => (
            <DialogContents {...props} name={name} historyButton={historyButton} onPlayBack={playBack} />
          )}
        </Deferred>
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
  // While it opens, the second half of a double tap must reach neither the backdrop nor anything inside.
  const [opening, setOpening] = useState(true);
  const pressedBackdrop = useRef(false);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    const timer = setTimeout(() => setOpening(false), DOUBLE_CLICK_MS);
    return () => clearTimeout(timer);
  }, []);
  const close = (): void => onClose && dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class={name}
      data-dialog={name}
      data-opening={opening || undefined}
      aria-labelledby="dialog-title"
      // A browser lets a page refuse Escape only once.
      onClose={onClose ?? (() => dialog.current?.showModal())}
      onCancel={(event) => onClose ?? event.preventDefault()}
      onPointerDown={({ target }) => (pressedBackdrop.current = !opening && target === dialog.current)}
      onClick={({ target }) => pressedBackdrop.current && target === dialog.current && close()}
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
