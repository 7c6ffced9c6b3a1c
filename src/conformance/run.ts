import { at } from '../engine/errors.ts';
import { checkAccess } from './access.ts';
import { Account, finishOpenRound } from './account.ts';
import { audit } from './audit.ts';
import { Client } from './client.ts';
import { AT_ONCE, repeat } from './delivery.ts';
import { CannotGoOn, Findings, LostTrack } from './findings.ts';
import { checkHistory } from './history.ts';
import type { PlayedRound } from './played-round.ts';
import { Player } from './player.ts';
import { refusalsBetweenRounds, refuseForLater } from './refusals.ts';
import type { Target } from './wire.ts';

export interface Plan extends Target {
  readonly rounds: number;
  /** Ends the check after the round in play. */
  readonly signal?: AbortSignal;
  /** Each must differ from the others, since a round is found in history by its seed. */
  readonly newClientSeed?: () => string;
}

/** A broken server may deal a round for every one of the commands that are sent at once. */
const MOST_DEALT_UNSEEN = AT_ONCE;

export async function checkServer(plan: Plan): Promise<Findings> {
  const findings = new Findings();
  const client = new Client(plan, findings);
  const untilStopped = (work: Promise<void>): Promise<void> =>
    work.catch((error: unknown) => {
      if (!(error instanceof CannotGoOn)) throw error;
      findings.stopped ??= error.message;
    });

  await untilStopped(finishOpenRound(client));
  if (findings.stopped !== undefined) return findings;
  await untilStopped(checkAll(client, plan));
  await untilStopped(finishOpenRound(client));
  return findings;
}

async function checkAll(
  client: Client,
  { rounds, signal, newClientSeed = awkwardSeed }: Plan,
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
      if (!(error instanceof LostTrack)) throw error;
      restarts++;
      await finishOpenRound(client);
      account = await Account.open(client);
    }
  }

  async function playRound(): Promise<void> {
    const tryAfresh = played.length + restarts === 0 ? await refuseForLater(account) : undefined;
    const round = await player.playRound(account, newClientSeed());
    findings.rounds = played.push(round);
    audit(round, findings);
    await tryAfresh?.();
    await repeat(account, at(round.turns, 0));
  }

  await checkAccess(client);
  await attempt(() => refusalsBetweenRounds(account));
  for (let round = 0; round < rounds && !signal?.aborted; round++) await attempt(playRound);
  await checkHistory(client, played, played.length + restarts * MOST_DEALT_UNSEEN);
  if (signal?.aborted) throw new CannotGoOn('It was interrupted.');
}

/** Players add words of their own, so a server must not trim, escape or split a seed. */
function awkwardSeed(): string {
  return ` "Check": <${crypto.randomUUID()}> `;
}
