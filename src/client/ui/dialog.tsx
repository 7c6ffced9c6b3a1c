import { X } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Words } from '../i18n/words.ts';
import { Icon } from './icon.tsx';

export type DialogName = 'rules' | 'settings' | 'history' | 'alarm' | 'reality';

const TITLES = {
  rules: 'term.rules',
  settings: 'term.settings',
  history: 'term.history',
  alarm: 'history.alarm',
  reality: 'reality.title',
} as const;

interface DialogProps {
  readonly name: DialogName;
  readonly words: Words;
  /** Without it, only the dialog's own buttons end it. */
  readonly onClose: (() => void) | undefined;
  readonly children: ComponentChildren;
}

export function Dialog({ name, words: { t }, onClose, children }: DialogProps): VNode {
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
