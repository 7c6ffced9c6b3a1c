import { X } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Words } from '../i18n/words.ts';
import { Icon } from './icon.tsx';

export type DialogName = 'rules' | 'settings' | 'history' | 'alarm';

interface DialogProps {
  readonly name: DialogName;
  readonly words: Words;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

export function Dialog({ name, words: { t }, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class={name}
      aria-labelledby="dialog-title"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <header>
        <h2 id="dialog-title">{t(name === 'alarm' ? 'history.alarm' : `term.${name}`)}</h2>
        <button
          type="button"
          class="tool"
          data-action="close"
          aria-label={t('controls.close')}
          onClick={close}
        >
          <Icon shape={X} />
        </button>
      </header>
      <div class="body" role="region" aria-labelledby="dialog-title" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
