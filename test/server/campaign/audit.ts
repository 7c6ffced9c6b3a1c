import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { replay, viewOf } from '../../../src/engine/index.ts';
import { unsettledTransactions } from '../../../src/server/backoffice/owed.ts';
import { unfinishedRounds } from '../../../src/server/backoffice/void.ts';
import { openDatabase } from '../../../src/server/store/database.ts';
import { COMMAND } from '../support/child-process.ts';
import { UNITS } from '../support/hub88/test-wallet.ts';
import { BALANCE } from './player.ts';

/** The faults go on meanwhile, and only the servers' own sweeps are at work. */
export async function waitForQuiet(url, signal) {
  const database = await openDatabase({ url });
  let left = [];
  try {
    while (
      (left = [...(await unfinishedRounds(database)), ...(await unsettledTransactions(database))]).length > 0
    )
      await sleep(200, undefined, { signal });
  } catch (error) {
    throw new Error(`${left.length} are unfinished, such as ${JSON.stringify(left.slice(0, 3))}`, {
      cause: error,
    });
  } finally {
    await database.destroy();
  }
}

/** Holds the `export` command's rounds against the wallet's books, the engine, and what the players saw. */
export async function audit(url, ledger, seen) {
  const disagreements = ledger.violations.map((violation) => JSON.stringify(violation));
  function agree(what, ours, theirs) {
    if (ours !== theirs) disagreements.push(`${what}: ${ours} in the game, against ${theirs}`);
  }
  const books = booksByRound(ledger);
  const witnessed = new Map(seen.map((round) => [round.id, round]));
  const nets = new Map();
  const totals = { rounds: 0, playedOut: 0, staked: 0, returned: 0 };

  const exporting = spawn(process.execPath, [COMMAND, 'export', '--database-url', url]);
  const exported = once(exporting, 'close');
  for await (const line of createInterface({ input: exporting.stdout })) {
    const round = JSON.parse(line);
    const { id, player, staked, returned } = round;
    const booked = books.get(id);
    agree(`Round ${id}, phase`, round.phase, 'settled');
    agree(`Round ${id}, bets`, staked * UNITS, booked?.staked);
    agree(`Round ${id}, wins`, String(returned * UNITS), booked?.wins.join(' and '));
    agree(`Round ${id}, replayed`, returned, viewOf(replay(round).round).returned);
    if (round.endedBy === 'timeout') totals.playedOut++;
    else
      agree(
        `Round ${id}, as seen`,
        JSON.stringify({ id, staked, returned }),
        JSON.stringify(witnessed.get(id)),
      );
    books.delete(id);
    witnessed.delete(id);
    nets.set(player, (nets.get(player) ?? 0) + returned - staked);
    totals.rounds++;
    totals.staked += staked;
    totals.returned += returned;
  }
  agree("The export's exit", (await exported)[0], 0);
  agree('Rounds that were seen and are lost', witnessed.size, 0);
  for (const [id, { staked, wins }] of books) agree(`Round ${id}, never dealt`, 0, staked + wins.length);
  for (const [user, units] of ledger.balances)
    agree(`Balance of ${user}`, (BALANCE + (nets.get(user) ?? 0)) * UNITS, units);

  const transactions = [...ledger.transactions.values()];
  agree('Rounds left open', 0, transactions.filter(({ round }) => !ledger.closedRounds.has(round)).length);
  agree(
    'Owed',
    String(execFileSync(process.execPath, [COMMAND, 'owed', '--database-url', url], { stdio: 'pipe' })),
    '',
  );
  return {
    ...totals,
    rollbacks: transactions.filter(({ kind }) => kind === 'rollback').length,
    disagreements,
  };
}

function booksByRound(ledger) {
  const books = new Map();
  for (const { kind, round, amount, rolledBack } of ledger.transactions.values()) {
    const book = books.get(round) ?? { staked: 0, wins: [] };
    if (kind === 'bet' && !rolledBack) book.staked += amount;
    if (kind === 'win') book.wins.push(amount);
    books.set(round, book);
  }
  return books;
}
