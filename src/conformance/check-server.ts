import { at } from '../engine/errors.ts';
import { Account, finishOpenRound, type PlayedRound } from './account.ts';
import { checkAccess, checkRefusalsBetweenRounds, checkRefusalIsNotStored } from './bad-requests.ts';
import { Client } from './client.ts';
import { CheckStopped, Findings, AccountOutOfSync } from './findings.ts';
import { checkHistory } from './history.ts';
import type { Target } from './http.ts';
import { CONCURRENT_COMMANDS, Player, checkRepeat } from './player.ts';
import { checkRound, situationsIn } from './round.ts';
import { checkSessionLimits } from './session-limits.ts';

interface CheckOptions extends Target {
  readonly rounds: number;
  /** Ends the check after the round in play. */
  readonly signal?: AbortSignal;
  /** Each must differ from the others, since a round is found in history by its seed. */
  readonly newClientSeed?: () => string;
}

export async function checkServer(options: CheckOptions): Promise<Findings> {
  const findings = new Findings();
  const client = new Client(options, findings);
  const untilStopped = (work: Promise<void>): Promise<void> =>
    work.catch((error: unknown) => {
      if (!(error instanceof CheckStopped)) throw error;
      findings.stopped ??= error.message;
    });

  await untilStopped(finishOpenRound(client));
  if (findings.stopped !== undefined) return findings;
  await untilStopped(checkAll(client, options));
  await untilStopped(finishOpenRound(client));
  return findings;
}

async function checkAll(
  client: Client,
  { rounds, signal, newClientSeed = awkwardSeed }: CheckOptions,
): Promise<void> {
  const { findings } = client;
  const player = new Player();
  const played: PlayedRound[] = [];
  let account = await Account.open(client);
  let restarts = 0;

  async function attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof AccountOutOfSync)) throw error;
      restarts++;
      await finishOpenRound(client);
      account = await Account.open(client);
    }
  }

  async function playRound(): Promise<void> {
    const tryAfresh = played.length + restarts === 0 ? await checkRefusalIsNotStored(account) : undefined;
    const round = await player.playRound(account, newClientSeed());
    findings.rounds = played.push(round);
    checkRound(round);
    for (const situation of situationsIn(round)) findings.met.add(situation);
    await tryAfresh?.();
    await checkRepeat(account, at(round.turns, 0));
  }

  await checkAccess(client);
  await attempt(() => checkSessionLimits(account, rounds));
  await attempt(() => checkRefusalsBetweenRounds(account));
  for (let round = 0; round < rounds && !signal?.aborted; round++) await attempt(playRound);
  // A broken server may deal a round for every one of the commands that are sent at once.
  await checkHistory(client, played, played.length + restarts * CONCURRENT_COMMANDS);
  if (signal?.aborted) throw new CheckStopped('It was interrupted.');
}

/** Players add words of their own, so a server must not trim, escape or split a seed. */
function awkwardSeed(): string {
  return ` "Check": <${crypto.randomUUID()}> `;
}
