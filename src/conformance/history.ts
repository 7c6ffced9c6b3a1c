import * as v from 'valibot';
import { HistorySchema, type FinishedRound } from '../protocol/history.ts';
import { verifyRecord } from '../fairness/verify.ts';
import { actionsOf, type PlayedRound } from './account.ts';
import { HISTORY, type Client } from './client.ts';
import type { Exchange } from './http.ts';

interface Listed {
  readonly round: FinishedRound;
  readonly page: Exchange;
}

/** Looser than the protocol's schema, which an open round would break before it could be named as one. */
const AnyRoundsSchema = v.object({
  rounds: v.array(v.object({ phase: v.string(), proof: v.nullish(v.object({ commitment: v.string() })) })),
});

export async function checkOpenRoundIsUnlisted(client: Client, commitment: string): Promise<void> {
  const page = await client.send(HISTORY);
  const rounds = v.is(AnyRoundsSchema, page.json) ? page.json.rounds : [];
  const isOpen = rounds.some(
    ({ phase, proof }) => !['settled', 'void'].includes(phase) || proof?.commitment === commitment,
  );
  if (isOpen) page.breach('history', 'It lists the round that is still open.');
}

/** `dealt` counts the rounds that may have been dealt, of which `played` were followed to their end. */
export async function checkHistory(
  client: Client,
  played: readonly PlayedRound[],
  dealt: number,
): Promise<void> {
  const listed = await readPages(client, dealt);
  if (!listed) return;

  const secrets = new Set<string>();
  for (const { round, page } of listed.rounds) {
    const secret = round.proof.serverSeed.toLowerCase();
    if (secrets.has(secret)) page.breach('history', 'A round is listed twice, or two share a secret.');
    secrets.add(secret);
    const verification = verifyRecord(round);
    if (!verification.ok) page.breach('history', `${nameOf(round)}: ${verification.message}`);
  }

  let newer = -1;
  for (const round of played.toReversed()) {
    const place = listed.rounds.findIndex((entry) => entry.round.proof.clientSeed === round.clientSeed);
    const entry = listed.rounds[place];
    if (!entry) {
      listed.first.breach('history', `The round with the commitment ${round.before.commitment} is missing.`);
      continue;
    }
    if (place < newer) entry.page.breach('history', 'The rounds are not newest first.');
    newer = place;
    entry.page.compare(
      'history',
      entry.round,
      asPlayed(entry.round, round),
      'round',
      `${nameOf(entry.round)}: `,
    );
  }
}

/** Reads back past the rounds of this check, and to a second page if there is one. */
async function readPages(
  client: Client,
  dealt: number,
): Promise<{ first: Exchange; rounds: Listed[] } | undefined> {
  const first = await client.send(HISTORY);
  const rounds: Listed[] = [];
  for (let page = first, number = 1; ; number++) {
    const history = client.read(HistorySchema, page);
    if (!history) return undefined;
    rounds.push(...history.rounds.map((round) => ({ round, page })));
    if (number > 1) client.findings.met.add('second page');
    const farEnough = number > 1 && Math.max(rounds.length, number) > dealt;
    if (history.next === null || farEnough) return { first, rounds };
    const query = new URLSearchParams({ cursor: history.next }).toString();
    page = await client.send({ ...HISTORY, path: `${HISTORY.path}?${query}` });
  }
}

/** The entry as it should be. Its cards follow from its proof, and a void round's record may be damaged. */
function asPlayed(entry: FinishedRound, played: PlayedRound): object {
  const { before, bets, sideBets, last } = played;
  const { id, phase, staked, returned, proof = entry.proof } = last.reply.round;
  return {
    ...entry,
    phase,
    staked,
    returned,
    proof,
    ...(phase === 'settled' && { rules: before.table.rules, bets, sideBets, actions: actionsOf(played) }),
    ...(entry.id !== undefined && id !== undefined && { id }),
    ...(entry.balanceBefore !== undefined && { balanceBefore: before.balance }),
    ...(entry.balanceAfter !== undefined && { balanceAfter: last.reply.balance }),
  };
}

function nameOf({ id, proof }: FinishedRound): string {
  return id === undefined ? `The round with the commitment ${proof.commitment}` : `Round ${id}`;
}
