import { CircleAlert, Clock, Spade } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../../client/ui/icon.tsx';
import { messageOf } from './api.ts';
import { Field, Notice } from './components.tsx';

export function Brand(): VNode {
  return (
    <p class="brand">
      <Icon shape={Spade} />
      <span>
        <strong>Blackjack</strong> Back office
      </span>
    </p>
  );
}

interface SignInProps {
  readonly hasExpired: boolean;
  readonly failure: unknown;
  readonly signIn: (key: string) => Promise<void>;
}

export function SignIn({ hasExpired, failure, signIn }: SignInProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [isBusy, setBusy] = useState(false);
  useLayoutEffect(() => {
    document.title = 'Sign in · Back office';
    input.current?.focus();
  }, []);
  function submit(event: Event): void {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    void signIn(input.current?.value.trim() ?? '').finally(() => setBusy(false));
  }
  return (
    <main class="sign-in">
      <Brand />
      <form onSubmit={submit}>
        <h1>Sign in</h1>
        {hasExpired && (
          <Notice tone="info" icon={Clock} title="Your session has ended">
            Sign in again to carry on where you were.
          </Notice>
        )}
        <Field label="Personal key">
          <input ref={input} name="key" type="password" autocomplete="current-password" required />
        </Field>
        {failure !== undefined && (
          <div role="alert">
            <Notice tone="bad" icon={CircleAlert} title={messageOf(failure)} />
          </div>
        )}
        <button class="primary" aria-disabled={isBusy}>
          Sign in
        </button>
        <p class="hint">
          Your key comes from whoever runs the game’s server. It is yours alone: what you do here is recorded
          under your name.
        </p>
      </form>
    </main>
  );
}
