// A stake that got no answer is never sent again. Only the session can tell whether it was taken.
import type { Command } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Session } from '../../protocol/replies.ts';
import type { Adapter, Unanswered } from '../adapters/adapter.ts';
import { sleep } from './press-guard.ts';
import { endsSession } from './session.ts';
import type { Notice } from './state.ts';

const ASK_AGAIN_MS = 2000;

/** Asks until the revision has moved, nothing is left on its way, or the session has ended. */
export async function sessionAfterStake(
  adapter: Adapter,
  { revision }: Command,
  { inTransitMs }: Unanswered,
): Promise<Session | ErrorReply> {
  const transit = { over: inTransitMs === 0 };
  setTimeout(() => (transit.over = true), inTransitMs);
  for (;;) {
    // Before the request, since a copy may arrive just after the server has answered it.
    const arrived = transit.over;
    const session = await adapter.open();
    const known =
      'error' in session
        ? endsSession(session)
        : session.revision !== revision || (arrived && !session.stakePending);
    if (known) return session;
    await sleep(ASK_AGAIN_MS);
  }
}

/** For a session whose revision has moved since the stake. `usual` is what any other session would say. */
export function noticeAfterStake({ round }: Session, usual: Notice | null | undefined): Notice {
  if (round && round.phase !== 'void') return { reason: 'reconnected' };
  return usual ?? { reason: 'ended-elsewhere' };
}
