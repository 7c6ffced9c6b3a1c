import { CircleAlert } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { hasCode, messageOf } from './api.ts';
import { Facts, Field, Notice } from './components.tsx';
import { useOffice, type Confirmation } from './office.ts';

const MAX_REASON = 500;

/** Reasons not yet sent, so that a session that ends does not take one with it. */
export const drafts = new Map<string, string>();

interface ActionProps {
  readonly children: ComponentChildren;
  /** It may fetch what it needs first, so that it describes the present. */
  readonly ask: () => Confirmation | Promise<Confirmation>;
}

/** A button for something that needs a confirmation and a reason. */
export function Action({ ask, children }: ActionProps): VNode {
  const { announce, refresh, confirm } = useOffice();
  async function open(): Promise<void> {
    try {
      confirm(await ask());
    } catch (error) {
      announce(messageOf(error));
      refresh();
    }
  }
  return (
    <button aria-haspopup="dialog" onClick={() => void open()}>
      {children}
    </button>
  );
}

interface DialogProps {
  readonly confirmation: Confirmation;
  readonly onClose: () => void;
}

export function ConfirmDialog({ confirmation, onClose }: DialogProps): VNode {
  const { id, title, facts, effect, acknowledgement, verb, isDestructive, run } = confirmation;
  const { announce, refresh } = useOffice();
  const dialog = useRef<HTMLDialogElement>(null);
  const [reason, setReason] = useState(drafts.get(id) ?? '');
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    if (!reason.trim()) {
      setFailure('Give a reason. It is kept in the audit log.');
      return;
    }
    setBusy(true);
    try {
      announce(await run(reason.trim()));
      drafts.delete(id);
      dialog.current?.close();
    } catch (error) {
      setFailure(error);
    }
    setBusy(false);
    refresh();
  }

  return (
    <dialog
      ref={dialog}
      aria-labelledby="confirm-title"
      aria-describedby="confirm-effect"
      onClose={onClose}
      onCancel={(event) => isBusy && event.preventDefault()}
    >
      <form onSubmit={(event) => void submit(event)}>
        <h2 id="confirm-title">{title}</h2>
        <p id="confirm-effect">{effect}</p>
        <Facts of={facts} />
        {acknowledgement && (
          <label class="notice warning">
            <input type="checkbox" required />
            {acknowledgement}
          </label>
        )}
        <Field label="Reason">
          <textarea
            rows={2}
            required
            autofocus
            maxLength={MAX_REASON}
            aria-describedby="confirm-hint"
            value={reason}
            onInput={({ currentTarget: { value } }) => {
              drafts.set(id, value);
              setReason(value);
            }}
          />
        </Field>
        <p id="confirm-hint" class="hint">
          The audit log keeps this under your name and is never edited, so leave out the player’s name.
        </p>
        {failure !== undefined && (
          <div role="alert">
            <Notice tone="bad" icon={CircleAlert} title={messageOf(failure)}>
              {hasCode(failure, 'no-answer', 'unavailable') &&
                'It may have been done all the same. Close this and look before you try again.'}
            </Notice>
          </div>
        )}
        <footer>
          <button type="button" disabled={isBusy} onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button class={isDestructive ? 'destructive' : 'primary'} aria-disabled={isBusy}>
            {verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
