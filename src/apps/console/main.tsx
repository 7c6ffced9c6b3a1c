// The staff's console. It shows what the API answers, and the server alone decides what each key may see and do.
import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { OperatorSummary, SignedIn } from '../../server/console/api.ts';
import '@fontsource-variable/inter/wght.css';
import '../../../.generated/fonts.css';
import './styles/base.css';
import './styles/shell.css';
import './styles/components.css';
import './styles/table.css';
import './styles/pages.css';
import './styles/round.css';
import { call, hasCode, holdSession } from './api.ts';
import { drafts } from './confirm.tsx';
import { Shell } from './shell.tsx';
import { SignIn } from './sign-in.tsx';

type State =
  | { readonly session: SignedIn; readonly operators: OperatorSummary[] }
  | { readonly hasExpired: boolean; readonly failure?: unknown };

function Console(): VNode | null {
  const [state, setState] = useState<State>();

  // Another tab may have signed in again, and then this one need only catch up.
  const hold = (session: SignedIn): void => holdSession(session, () => void resume(true));

  async function enter(session: SignedIn): Promise<void> {
    hold(session);
    setState({ session, ...(await call('GET /api/operators', {})) });
  }

  async function resume(hasExpired: boolean): Promise<void> {
    try {
      await enter(await call('GET /api/session', {}));
    } catch (failure) {
      setState(hasCode(failure, 'unauthorized') ? { hasExpired } : { hasExpired: false, failure });
    }
  }

  async function signIn(key: string): Promise<void> {
    try {
      await enter(await call('POST /api/session', { body: { key } }));
    } catch (failure) {
      setState({ hasExpired: false, failure });
    }
  }

  async function signOut(): Promise<void> {
    try {
      // Its token is fetched afresh, in case another tab has signed in since.
      hold(await call('GET /api/session', {}));
      await call('DELETE /api/session', {});
    } catch (failure) {
      if (!hasCode(failure, 'unauthorized')) throw failure;
    }
    drafts.clear();
    location.replace('#/');
    setState({ hasExpired: false });
  }

  useEffect(() => void resume(false), []);

  const expiresAt = state && 'session' in state ? state.session.expiresAt : null;
  useEffect(() => {
    // So that players' data does not stay on an unattended screen.
    const check = (): unknown => expiresAt && Date.now() > Date.parse(expiresAt) && resume(true);
    const timer = setInterval(check, 30_000);
    return () => clearInterval(timer);
  }, [expiresAt]);

  if (!state) return null;
  if (!('session' in state))
    return <SignIn hasExpired={state.hasExpired} failure={state.failure} signIn={signIn} />;
  return <Shell {...state} signOut={signOut} />;
}

render(<Console />, document.body);
