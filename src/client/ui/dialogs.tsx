import { CircleHelp, History as HistoryIcon, X, type IconNode } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { retryableImport } from '../boot/retryable-import.ts';
import type { CheckedRound } from '../fairness/checker.ts';
import type { Failure } from '../fairness/failure.ts';
import { phaseOf, type GameState } from '../game/state.ts';
import type { Translator } from '../i18n/translator.ts';
import { Deferred } from './deferred.tsx';
import type { PageProps } from './dialog-props.ts';
import { Icon } from './icon.tsx';
import type { TypedLimits } from './limits-form.tsx';
import { TimeAndNet } from './sitting-figures.tsx';

export type DialogName = keyof typeof TITLES;

const TITLES = {
  rules: 'term.rules',
  paytable: 'term.paytable',
  settings: 'term.settings',
  history: 'term.history',
  review: 'term.review',
  alarm: 'history.alarm',
  reality: 'reality.title',
  session: 'term.session',
  limits: 'limits.title',
  stop: 'limits.ended',
  blocked: 'blocked.title',
} as const;

const DIALOG_OF_STOP = { unset: 'limits', time: 'stop', loss: 'stop', blocked: 'blocked' } as const;

/** These hold play up, so they cannot be closed, and always offer to leave. */
const BLOCKING: readonly DialogName[] = ['reality', 'limits', 'stop', 'blocked'];

/** A stop cannot be dismissed, so the last result stays uncovered for this long. */
const RESULT_MS = 2500;

/** Most systems allow a double click this long. */
const DOUBLE_CLICK_MS = 500;

export const loadDialogContents = retryableImport(() => import('./dialog-contents.tsx'));
export const loadReview = retryableImport(() => import('../coach/review.tsx'));

export interface DialogsProps extends PageProps {
  /** For the workbench, which shows a slow download and a failed one. */
  readonly loadContents?: typeof loadDialogContents;
  /** For the workbench too: what the player has typed into the form for limits. */
  readonly typedLimits?: TypedLimits;
}

interface OpenDialog {
  readonly dialog: DialogName | null;
  readonly onOpen: (dialog: DialogName | null) => void;
}

/** No failed download can keep a reality check, the alarm, a block or the way out from a player. */
export function Dialogs({ dialog, onOpen, ...props }: DialogsProps & OpenDialog): VNode | null {
  const { state, game, translator, history, alarm, exitLinks, loadContents = loadDialogContents } = props;
  const { t } = translator;
  const { table } = state;
  // A dialog that is opened tries again, and reports a failure.
  useEffect(() => void loadContents().catch(() => undefined), []);
  const draft = useRef(props.typedLimits ?? { time: '', loss: '' });
  const [leftAt, setLeftAt] = useState<DialogName | null>(null);
  const name = dialogInFront(dialog, state, alarm, useStopOnceResultIsRead(state));
  if (leftAt) {
    return (
      <Dialog key={leftAt} name={leftAt} translator={translator} onClose={undefined}>
        <p role="status">{t('reality.left')}</p>
      </Dialog>
    );
  }
  if (!name) return null;
  const blocking = BLOCKING.includes(name);

  function switchTo(next: DialogName | null): void {
    if (name === 'alarm') props.onAlarmRead();
    onOpen(next);
  }
  function playBack(checked: CheckedRound): void {
    switchTo(null);
    game.playBack(checked);
  }
  function leave(): void {
    exitLinks.follow('exit');
    if (exitLinks.available.includes('exit')) return;
    setLeftAt(name);
    props.onLeft();
  }
  const button = (action: string, text: string, onClick: () => void, icon?: IconNode): VNode => (
    <button type="button" class="plain" data-action={action} onClick={onClick}>
      {icon && <Icon shape={icon} />}
      {text}
    </button>
  );
  const historyButton =
    history && (table.settings.history || blocking)
      ? button('history', t('term.history'), () => switchTo('history'), HistoryIcon)
      : undefined;

  function contents(name: DialogName): ComponentChildren {
    if (name === 'blocked') return <p role="alert">{t('blocked.text')}</p>;
    if (name === 'alarm') {
      return (
        <>
          <p role="alert">{t('history.finding.failed')}</p>
          {alarm?.cause && <p>{t(`history.cause.${alarm.cause}`)}</p>}
          <details>
            <summary>{t('history.particulars')}</summary>
            <p class="code" lang="en">
              {alarm?.message}
            </p>
          </details>
          {historyButton}
        </>
      );
    }
    if (name === 'review') {
      return (
        <Deferred load={loadReview} translator={translator}>
          {({ ReviewPage }) => <ReviewPage {...props} />}
        </Deferred>
      );
    }
    const deferred = (
      <Deferred load={loadContents} translator={translator}>
        {({ DialogContents }) => (
          <DialogContents
            {...props}
            name={name}
            draft={draft}
            historyButton={historyButton}
            onPlayBack={playBack}
          />
        )}
      </Deferred>
    );
    if (name !== 'reality') return deferred;
    return (
      <>
        <dl class="figures">
          <TimeAndNet {...props} />
        </dl>
        {table.jurisdiction.realityCheckChoice && deferred}
        {historyButton}
      </>
    );
  }

  // Leaving and going on look alike: nothing here may urge the player either way.
  return (
    <Dialog
      key={name}
      name={name}
      translator={translator}
      onClose={blocking ? undefined : () => switchTo(null)}
    >
      {contents(name)}
      {blocking && (
        <div class="buttons ways-out">
          {button('leave', t('term.exit'), leave)}
          {name === 'limits' && button('read-rules', t('term.rules'), () => switchTo('rules'), CircleHelp)}
          {name === 'reality' &&
            button('continue', t('reality.continue'), () => game.session.acknowledgeRealityCheck())}
          {(name === 'stop' || name === 'blocked') && historyButton}
        </div>
      )}
    </Dialog>
  );
}

function useStopOnceResultIsRead({ stop, round, recent }: GameState): GameState['stop'] {
  const [read, setRead] = useState<GameState['recent']>();
  useEffect(() => {
    const timer = setTimeout(() => setRead(recent), RESULT_MS);
    return () => clearTimeout(timer);
  }, [recent]);
  return round && read !== recent ? null : stop;
}

/** The alarm waits for the table to show the round that it is about. A blocking dialog yields to those that it offers. */
function dialogInFront(
  opened: DialogName | null,
  state: GameState,
  alarm: Failure | null,
  stop: GameState['stop'],
): DialogName | null {
  const busy = phaseOf(state) === 'busy';
  if (alarm !== null && !busy) return 'alarm';
  if (opened === 'history' || state.playback || (stop === 'unset' && opened === 'rules')) return opened;
  if (stop) return DIALOG_OF_STOP[stop];
  return state.realityCheck && !busy ? 'reality' : opened;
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
    // With no Close button to take the focus, the whole body does, and is outlined on a phone too.
    if (document.activeElement?.matches('dialog .body')) dialog.current?.querySelector('h2')?.focus();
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
        <h2 id="dialog-title" tabIndex={onClose ? undefined : -1}>
          {t(TITLES[name])}
        </h2>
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
