// Fetched apart from the game, and only once a round is over. It reads finished rounds and decides nothing.
import { at } from '../../engine/errors.ts';
import { replay } from '../../engine/record.ts';
import { viewOf } from '../../engine/view.ts';
import type { FinishedRound } from '../../protocol/history.ts';
import { verifyRecord } from '../../fairness/verify.ts';
import type { Note } from './notebook.ts';
import type { PastRound } from './past-round.ts';

export { verifyRound } from '../../fairness/verify-view.ts';

export function examine(record: FinishedRound, note: Note | undefined): PastRound {
  const seen = note && { commitment: note.commitment, clientSeed: note.clientSeed };
  const result = verifyRecord(record, seen);
  const whole = replay(record);
  const played = 'error' in whole ? undefined : whole;
  return {
    record,
    seen,
    fault: note?.fault ?? (result.ok ? note && faultBeside(note, record) : result.message),
    view: record.view ?? (played && record.phase === 'settled' ? viewOf(played.round) : undefined),
    events: played?.events.filter(({ type }) => record.phase === 'settled' || type !== 'settled') ?? [],
    choices: record.actions.flatMap((action, count) => {
      const before = replay({ ...record, actions: record.actions.slice(0, count) });
      if ('error' in before || before.round.active === null) return [];
      return { box: at(before.round.hands, before.round.active).box, action };
    }),
  };
}

function faultBeside({ staked, returned }: Note, record: FinishedRound): string | undefined {
  if (returned === undefined || (staked === record.staked && returned === record.returned)) return undefined;
  return `The history has ${record.returned} returned on ${record.staked}, and the table showed ${returned} on ${staked ?? 0}.`;
}
