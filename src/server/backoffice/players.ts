// A player is one name at one operator, with an account for each currency.
import { sql, type RawBuilder } from 'kysely';
import type { Owner, Player, PlayerBody, PlayersPage, PlayersQuery } from '../console/api.ts';
import { withShownWallet } from '../operator-config.ts';
import { InvalidInput, NotFound, OperatorError } from '../operator-error.ts';
import type { Database } from '../store/schema.ts';
import { accountsOf, loadLabels, narrowScope, type OperatorScope } from './accounts.ts';
import { recordAudit, type Actor } from './audit.ts';

const PAGE_SIZE = 20;
/** As its index has it. Only in this collation do the names with one prefix lie together. */
const FOLDED_NAME = sql<string>`(lower(player) collate "C")`;

export async function findPlayers(
  database: Database,
  scope: OperatorScope | undefined,
  query: PlayersQuery,
): Promise<PlayersPage> {
  const { wallet } = query;
  const operator = await narrowScope(database, scope, query.operator, wallet);
  const prefix = query.name.trim().replace(/[\\%_]/g, '\\$&');
  const owners = await accountsOf(database, { operator, wallet })
    .select(['wallet', 'operator', 'player', FOLDED_NAME.as('folded')])
    .distinctOn(['folded', 'player', 'operator', 'wallet'].map((column) => sql.ref(column)))
    .where(FOLDED_NAME, 'like', sql<string>`lower(${`${prefix}%`})`)
    .orderBy(sql`folded, player, operator, wallet`)
    .limit(PAGE_SIZE + 1)
    .execute();
  return { players: await describe(database, owners.slice(0, PAGE_SIZE)), more: owners.length > PAGE_SIZE };
}

/** It leaves the sessions alone, so that the player is told why, and can finish an open round. */
export function blockPlayer(
  database: Database,
  scope: OperatorScope | undefined,
  body: PlayerBody,
  actor: Actor,
): Promise<Player> {
  return database.transaction().execute(async (transaction) => {
    const { account, ...owner } = await onePlayer(transaction, scope, body);
    const { reason } = body;
    await transaction
      .insertInto('blocks')
      .values({ ...owner, blockedAt: sql`now()`, staff: actor.name, reason })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await recordAudit(transaction, actor, { action: 'block', reason, account });
    return describeOne(transaction, owner);
  });
}

export function unblockPlayer(
  database: Database,
  scope: OperatorScope | undefined,
  body: PlayerBody,
  actor: Actor,
): Promise<Player> {
  return database.transaction().execute(async (transaction) => {
    const { account, ...owner } = await onePlayer(transaction, scope, body);
    const { numDeletedRows } = await transaction
      .deleteFrom('blocks')
      .where(isOf(owner))
      .executeTakeFirstOrThrow();
    if (numDeletedRows === 0n) throw new OperatorError(`"${owner.player}" is not blocked.`);
    await recordAudit(transaction, actor, { action: 'unblock', reason: body.reason, account });
    return describeOne(transaction, owner);
  });
}

export function endSessions(
  database: Database,
  scope: OperatorScope | undefined,
  body: PlayerBody,
  actor: Actor,
): Promise<{ ended: number }> {
  return database.transaction().execute(async (transaction) => {
    const { account, ...owner } = await onePlayer(transaction, scope, body);
    const { liveSessions: ended } = await describeOne(transaction, owner);
    // Locked in the order in which requests lock them, so that neither can wait for the other.
    await sql`
      update sessions set expires_at = null where token_hash = any(array(
        select token_hash from sessions
        where expires_at is not null and account_id in (select id from accounts where ${isOf(owner)})
        order by token_hash for no key update
      ))`.execute(transaction);
    await recordAudit(transaction, actor, {
      action: 'end-sessions',
      reason: body.reason,
      account,
      details: { ended },
    });
    return { ended };
  });
}

function isOf({ wallet, operator, player }: Owner): RawBuilder<boolean> {
  return sql`player = ${player} and operator = ${operator} and wallet = ${wallet}`;
}

/** An unknown name is refused, since a misspelt one must not look like a blocked player. */
export async function onePlayer(
  database: Database,
  scope: OperatorScope | undefined,
  { player, operator, wallet }: PlayerBody,
): Promise<Owner & { account: number }> {
  const named = await accountsOf(database, { operator: scope, wallet, player })
    .select(({ fn }) => ['wallet', 'operator', 'player', fn.min('id').as('account')])
    .groupBy(['wallet', 'operator', 'player'])
    .orderBy('account')
    .execute();
  const matches = named.filter((owner) => operator === undefined || owner.operator === operator);
  const [only, another] = matches;
  if (!only) throw new NotFound(`No player is named "${player}".`);
  if (!another) return only;
  const places = matches
    .map(withShownWallet)
    .map((owner) => `the wallet ${owner.wallet}${owner.operator && ` with the operator ${owner.operator}`}`);
  throw new InvalidInput(`Several players are named "${player}". Name one of: ${places.join(', ')}.`);
}

async function describeOne(database: Database, owner: Owner): Promise<Player> {
  const [player] = await describe(database, [owner]);
  if (!player) throw new NotFound(`No player is named "${owner.player}".`);
  return player;
}

interface Row extends Owner, Pick<Player, 'currencies' | 'liveSessions'> {
  readonly dealtAt: Date | null;
  readonly blockedAt: Date | null;
  readonly staff: string;
  readonly reason: string;
}

async function describe(database: Database, owners: readonly Owner[]): Promise<Player[]> {
  const column = (name: keyof Owner): string[] => owners.map((owner) => owner[name]);
  const { rows } = await sql<Row>`
    select wallet, operator, player, own.*, blocked_at, staff, reason
    from unnest(${column('wallet')}::text[], ${column('operator')}::text[], ${column('player')}::text[])
      with ordinality as owner (wallet, operator, player, place)
    left join blocks using (wallet, operator, player)
    cross join lateral (
      select array_agg(currency order by currency) as currencies, max(dealt_at) as dealt_at,
        sum((select count(*) from sessions where account_id = accounts.id and expires_at > now()))::integer as live_sessions
      from accounts where player = owner.player and operator = owner.operator and wallet = owner.wallet
    ) own
    order by place`.execute(database);
  const labels = await loadLabels(database);
  return rows.map(({ dealtAt, blockedAt, staff, reason, ...row }) => ({
    ...withShownWallet(row),
    timeZone: labels.timeZoneOf(row),
    lastDealtAt: dealtAt?.toISOString() ?? null,
    block: blockedAt && { at: blockedAt.toISOString(), staff, reason },
  }));
}
