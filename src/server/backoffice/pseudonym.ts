// Takes a player's name out of the database, and leaves every round and amount under a pseudonym.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Owner } from '../console/api.ts';
import { NotFound, OperatorError } from '../operator-error.ts';
import type { Database } from '../store/schema.ts';
import { DEMO_WALLET } from '../wallets/demo-ledger.ts';
import type { AccountFilter } from './accounts.ts';
import { recordAudit, type Actor } from './audit.ts';
import { endSessions, onePlayer } from './players.ts';

/** For a request that was let in just before its session ended to store its stake, which then stops the change. */
const IN_FLIGHT_MS = 1500;

/** What staff or a wallet wrote, and might have put the name in. */
const FREE_TEXT = [
  ['rounds', 'voidReason'],
  ['payments', 'settledReason'],
  ['payments', 'lastError'],
] as const;

export interface Pseudonymised {
  readonly pseudonym: string;
  readonly accounts: number[];
  /** The ids of the audit log's entries about these accounts whose reason holds the name. They cannot be changed. */
  readonly entriesWithName: number[];
}

export async function pseudonymise(
  database: Database,
  filter: AccountFilter & { readonly player: string },
  reason: string,
  actor: Actor,
): Promise<Pseudonymised> {
  const asked = { player: filter.player, wallet: filter.wallet, reason };
  const { account, ...player } = await onePlayer(database, filter.operator, asked);
  const name = asWholeWord(player.player);
  if (reason.search(name) >= 0)
    throw new OperatorError("The reason holds the player's name, and the audit log would keep it for ever.");
  await refuseIfUnfinished(database, player, await lockAccounts(database, player));
  const { ended } = await endSessions(database, filter.operator, asked, actor);
  if (ended > 0) await sleep(IN_FLIGHT_MS);

  return database.transaction().execute(async (transaction) => {
    const accounts = await lockAccounts(transaction, player);
    await refuseIfUnfinished(transaction, player, accounts);
    const pseudonym = `anonymous-${randomBytes(8).toString('hex')}`;
    await transaction
      .updateTable('accounts')
      .set({ player: pseudonym, version: sql`version + 1` })
      .where('id', 'in', accounts)
      .execute();
    await forgetTokens(transaction, accounts);
    await replaceInFreeText(transaction, accounts, name, pseudonym);
    if (player.wallet === DEMO_WALLET) await renameInDemoLedger(transaction, player.player, pseudonym);
    const entries = await transaction
      .selectFrom('auditLog')
      .select(['id', 'reason'])
      .where('operator', '=', player.operator)
      .where('accountId', 'in', accounts)
      .orderBy('id')
      .execute();
    await recordAudit(transaction, actor, {
      action: 'pseudonymise',
      reason,
      account,
      details: { accounts },
    });
    const entriesWithName = entries.filter((entry) => (entry.reason ?? '').search(name) >= 0);
    return { pseudonym, accounts, entriesWithName: entriesWithName.map(({ id }) => id) };
  });
}

async function lockAccounts(database: Database, player: Owner): Promise<number[]> {
  const accounts = await database
    .selectFrom('accounts')
    .select('id')
    .where((row) => row.and({ ...player }))
    .orderBy('id')
    .forUpdate()
    .execute();
  if (accounts.length === 0) throw new NotFound(`No player is named "${player.player}".`);
  return accounts.map(({ id }) => id);
}

/** The wallet is called by name, so whatever is unfinished could never be paid afterwards. */
async function refuseIfUnfinished(database: Database, player: Owner, accounts: number[]): Promise<void> {
  const own = sql<boolean>`account_id = any(${accounts})`;
  const found = await database
    .selectNoFrom((query) => [
      query.exists(query.selectFrom('rounds').where(own).where('phase', '=', 'open')).as('round'),
      query.exists(query.selectFrom('debits').where(own).where('state', '=', 'intent')).as('bet'),
      query.exists(query.selectFrom('payments').where(own).where('paidAt', 'is', null)).as('payment'),
      query.exists(query.selectFrom('blocks').where((row) => row.and({ ...player }))).as('block'),
    ])
    .executeTakeFirstOrThrow();
  if (found.round)
    throw new OperatorError('The player has an unfinished round. Let it finish, or void it or play it out.');
  if (found.bet || found.payment) {
    throw new OperatorError(
      'The wallet has not accepted all of this player\'s transactions, and is called by name. "owed" shows them.',
    );
  }
  if (found.block) {
    throw new OperatorError(
      'The player is blocked, and a block works by name, so they could play again. Have the casino exclude them, and then unblock them.',
    );
  }
}

/** A token or a link from the casino may identify the player as well as the name does. */
async function forgetTokens(database: Database, accounts: number[]): Promise<void> {
  await database
    .updateTable('sessions')
    .set({ expiresAt: null, walletToken: '', lobbyUrl: null, depositUrl: null })
    .where('accountId', 'in', accounts)
    .execute();
  await database.updateTable('debits').set({ walletToken: '' }).where('accountId', 'in', accounts).execute();
}

async function replaceInFreeText(
  database: Database,
  accounts: number[],
  name: RegExp,
  pseudonym: string,
): Promise<void> {
  for (const [tableName, columnName] of FREE_TEXT) {
    const [table, column] = [sql.table(tableName), sql.ref(columnName)];
    const { rows } = await sql<{ id: string; text: string }>`
      select id, ${column} as text from ${table}
      where account_id = any(${accounts}) and ${column} is not null`.execute(database);
    for (const { id, text } of rows) {
      const replaced = text.replace(name, pseudonym);
      if (replaced !== text)
        await sql`update ${table} set ${column} = ${replaced} where id = ${id}`.execute(database);
    }
  }
}

/** In one statement, at whose end the entries' foreign key is checked. */
async function renameInDemoLedger(database: Database, player: string, pseudonym: string): Promise<void> {
  await sql`
    with balances as (update demo_balances set player = ${pseudonym} where player = ${player})
    update demo_entries set player = ${pseudonym} where player = ${player}`.execute(database);
}

function asWholeWord(name: string): RegExp {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, 'giu');
}
