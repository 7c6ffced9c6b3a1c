import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { verifyRecord, verifySent } from '../../../src/fairness/verify.ts';
import { unsettledTransactions } from '../../../src/server/backoffice/owed.ts';
import { unfinishedRounds } from '../../../src/server/backoffice/void.ts';
import { openDatabase } from '../../../src/server/store/database.ts';
import { COMMAND } from '../support/child-process.ts';
import { UNITS } from '../support/hub88/test-wallet.ts';
import { BALANCE } from './player.ts';
import { TABLES } from './tables.ts';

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

/** Holds an operator's `export` and `report` against its wallet's books, the proofs, and what its players sent and saw. */
export async function audit(url, operator, { ledger, calls = [] }, seen) {
  const flags = ['--operator', operator, '--database-url', url];
  const output = async (...args) =>
    (await promisify(execFile)(process.execPath, [COMMAND, ...args, ...flags])).stdout;
  const disagreements = ledger.violations.map((violation) => JSON.stringify(violation));
  function agree(what, ours, theirs) {
    if (ours !== theirs) disagreements.push(`${operator}: ${what}: ${ours} in the game, against ${theirs}`);
  }
  const books = booksByRound(ledger);
  const witnessed = new Map(seen.map((round) => [round.id, round]));
  for (const { type, roundId, table, game } of calls.filter((call) => witnessed.has(call.roundId))) {
    const dealtAt = witnessed.get(roundId).table;
    agree(`Round ${roundId}, place of a ${type}`, `${table} ${game}`, `${dealtAt} ${TABLES[dealtAt].game}`);
  }
  const nets = new Map();
  const totals = { rounds: 0, playedOut: 0, staked: 0, returned: 0, sideStaked: 0, sideReturned: 0 };
  const roundsByTable = {};

  const exporting = spawn(process.execPath, [COMMAND, 'export', ...flags]);
  const exported = once(exporting, 'close');
  for await (const line of createInterface({ input: exporting.stdout })) {
    const round = JSON.parse(line);
    const { id, player, staked, returned } = round;
    const booked = books.get(id);
    agree(`Round ${id}, phase`, round.phase, 'settled');
    agree(`Round ${id}, bets`, staked * UNITS, booked?.staked);
    agree(`Round ${id}, wins`, String(returned * UNITS), booked?.wins.join(' and '));
    agree(`Round ${id}, proof`, verifyRecord(round).message, undefined);
    const dealt = witnessed.get(id);
    agree(`Round ${id}, table`, round.table, dealt?.table);
    if (dealt) agree(`Round ${id}, as sent`, verifySent(round, { ...dealt, moves: [] }).message, undefined);
    const { sideStaked = 0, sideReturned = 0 } = round;
    agree(`Round ${id}, side wins as shown`, sideReturned, sumOf(dealt?.sideResults ?? [], 'returned'));
    if (round.endedBy === 'timeout') totals.playedOut++;
    else agree(`Round ${id}, as seen`, JSON.stringify({ staked, returned }), JSON.stringify(dealt?.result));
    roundsByTable[round.table] = (roundsByTable[round.table] ?? 0) + 1;
    totals.sideStaked += sideStaked;
    totals.sideReturned += sideReturned;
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

  const report = JSON.parse(await output('report', '--json'));
  agree('The report, ggr', report.ggr, totals.staked - totals.returned);
  const sideBets = Object.values(report.sideBets);
  for (const [field, side] of [
    ['staked', totals.sideStaked],
    ['returned', totals.sideReturned],
  ]) {
    agree(`The report, ${field}`, report[field], totals[field]);
    agree(`The report, ${field} on side bets`, sumOf(sideBets, field), side);
    agree(`The report, ${field} on the main game`, report.mainGame[field], totals[field] - side);
  }

  const transactions = [...ledger.transactions.values()];
  agree('Rounds left open', 0, transactions.filter(({ round }) => !ledger.closedRounds.has(round)).length);
  agree('Owed', await output('owed'), '');
  const rollbacks = transactions.filter(({ kind }) => kind === 'rollback').length;
  return { books: { ...totals, roundsByTable, rollbacks, lateBets: ledger.lateBets }, disagreements };
}

const sumOf = (items, field) => items.reduce((sum, item) => sum + item[field], 0);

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
