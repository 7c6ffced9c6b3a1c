// What the back office's own functions cost on a small store and a large one, in time and in pages of the database.
import { CamelCasePlugin, Kysely, PostgresDialect } from 'kysely';
import { findPlayers } from '../../../src/server/backoffice/players.ts';
import { financeReport } from '../../../src/server/backoffice/report.ts';
import { roundReport } from '../../../src/server/backoffice/round-report.ts';
import { searchRounds } from '../../../src/server/backoffice/search.ts';
import { postgresPool } from '../../../src/server/store/postgres.ts';
import { runSql } from './stored-rounds.ts';

const TURNS = 41;
const MOST_GROWTH = 2;
const DAY_MS = 86_400_000;
const timeZone = 'Europe/Bucharest';
const SEARCH_INDEXES = [
  'rounds_by_deal',
  'rounds_of_account_by_deal',
  'failed_debits',
  'failed_debits_of_account',
  'accounts_by_name',
  'accounts_of_operator',
];

/** Shares the players out among operators. For each ten rounds it adds an idle account, and for each hundred a failed stake. */
function addToPast({ url, size }) {
  return runSql(url, [
    'set session_replication_role = replica',
    `update accounts set operator = case when id % 100 = 0 then 'small' when id % 4 = 0 then 'medium' else 'large' end`,
    `insert into accounts (wallet, operator, player, currency, secret)
     select 'demo', case when n % 4 = 0 then 'medium' else 'large' end, 'Guest-' || md5(n::text), 'EUR', repeat('0', 64)
     from generate_series(1, ${size / 10}) n`,
    `create temporary table failed as
     select md5('stake' || id)::uuid as id, account_id, md5('undealt' || id)::uuid as round_id, started_at as time
     from (select *, row_number() over (order by started_at) as n from rounds) rounds where n % 101 = 0`,
    `insert into debits (id, account_id, round_id, amount, state, created_at, held_until)
     select id, account_id, round_id, 1000, 'rolled-back', time, time from failed`,
    `insert into payments (id, account_id, round_id, debit_id, kind, amount, created_at, retry_at, paid_at)
     select md5('rollback' || id)::uuid, account_id, round_id, id, 'rollback', 1000, time, time, time from failed`,
    'vacuum analyze',
  ]);
}

async function connect(store) {
  const pool = await postgresPool(store.url, { noTimeout: true });
  const sent = [];
  const database = new Kysely({
    dialect: new PostgresDialect({ pool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
    log: ({ query }) => void sent.push(query),
  });
  // Halfway through its past, where a scan from either end would take longest.
  const middle = Date.now() - (store.size / 20_000) * DAY_MS;
  const at = (days) => new Date(middle + days * DAY_MS).toISOString();
  const { rounds, next } = await searchRounds(database, undefined, { to: at(0) });
  const { transactions } = await roundReport(
    database,
    undefined,
    rounds.find(({ state }) => state === 'settled').id,
  );
  const { player } = await database
    .selectFrom('accounts')
    .select('player')
    .where('operator', '=', 'small')
    .executeTakeFirst();

  /** The plans of every statement that `work` sends, as PostgreSQL ran them. */
  async function plansOf(work) {
    sent.length = 0;
    await work();
    const client = await pool.connect();
    const plans = [];
    for (const { sql, parameters } of sent.filter(({ sql }) => /^\s*(select|with)/.test(sql))) {
      const { rows } = await client.query(`explain (analyze, buffers, format json) ${sql}`, parameters);
      plans.push(rows[0]['QUERY PLAN'][0].Plan);
    }
    client.release();
    return plans;
  }
  const search = async (query) => (await searchRounds(database, undefined, query)).rounds;
  return { ...store, database, at, player, cursor: next, win: transactions.at(-1).id, search, plansOf };
}

/** Each gives a list, which must not be empty. */
const SEARCHES = {
  'a player in six hours': ({ search, player, at }) => search({ player, from: at(0), to: at(0.25) }),
  "a player's newest": ({ search, player }) => search({ player }),
  'a large operator in a day': ({ search, at }) => search({ operator: 'large', from: at(0), to: at(1) }),
  'a medium one in a day': ({ search, at }) => search({ operator: 'medium', from: at(0), to: at(1) }),
  'a small one in a day': ({ search, at }) => search({ operator: 'small', from: at(0), to: at(1) }),
  "an operator's newest": ({ search }) => search({ operator: 'large' }),
  'a page far back': ({ search, cursor }) => search({ cursor }),
  'unfinished rounds': ({ search }) => search({ state: 'open', limit: 1 }),
  'undealt stakes': ({ search }) => search({ operator: 'large', state: 'not-dealt' }),
  "a round by its win's id": async ({ database, win }) =>
    (await roundReport(database, undefined, win)).transactions,
  'the start of a name': async ({ database }) =>
    (await findPlayers(database, undefined, { name: 'guest-a' })).players,
};

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const pagesIn = (plans) => sum(plans.map((plan) => plan['Shared Hit Blocks'] + plan['Shared Read Blocks']));

function roundsReadIn(plan) {
  const passed = ['Actual Rows', 'Rows Removed by Filter', 'Rows Removed by Index Recheck'].map(
    (count) => plan[count] ?? 0,
  );
  const own = plan['Relation Name'] === 'rounds' ? sum(passed) * plan['Actual Loops'] : 0;
  return own + sum((plan.Plans ?? []).map(roundsReadIn));
}

/** The stores take turns, so that whatever else the machine is doing falls on both. */
async function medianTimes(stores, work) {
  const times = stores.map(() => []);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, store] of stores.entries()) {
      const began = performance.now();
      if ((await work(store)).length === 0) throw new Error(`A search of ${store.name} found nothing`);
      times[index].push(performance.now() - began);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[(TURNS - 1) / 2]);
}

/** It throws if a search grows with the store, or a day's report reads other days. */
export async function compareSearches(given) {
  const stores = [];
  for (const store of given) stores.push(await addToPast(store).then(() => connect(store)));
  const faults = [];

  console.log(`Searches, with ${stores.map(({ name }) => name).join(' and with ')}:`);
  for (const [name, work] of Object.entries(SEARCHES)) {
    const times = await medianTimes(stores, work);
    const pages = [];
    for (const store of stores) pages.push(pagesIn(await store.plansOf(() => work(store))));
    const growths = [times, pages].map(([small, large]) => large / small);
    const [inTime, inPages] = growths.map((growth) => `× ${growth.toFixed(2)}`);
    console.log(
      `  ${name.padEnd(26)} ${times.map((time) => time.toFixed(1)).join(' and ')} ms (${inTime}), ${pages.join(' and ')} pages (${inPages})`,
    );
    if (growths.some((growth) => growth > MOST_GROWTH))
      faults.push(`The search for ${name} grows with the store.`);
  }

  console.log("A day's report, by table and game:");
  for (const { name, database, at, plansOf } of stores) {
    const day = { from: at(0).slice(0, 10), to: at(1).slice(0, 10), timeZone, by: 'table,game' };
    const [{ rounds }] = (await financeReport(database, undefined, day)).totals;
    for (const operator of [undefined, 'large', 'medium', 'small']) {
      const report = () => financeReport(database, undefined, { ...day, operator });
      const plans = await plansOf(report);
      const read = sum(plans.map(roundsReadIn));
      const began = performance.now();
      await report();
      const time = (performance.now() - began).toFixed(0);
      console.log(
        `  ${`${name}, ${operator ?? 'everyone'}`.padEnd(28)} ${time} ms, ${pagesIn(plans)} pages, ${read} rows of rounds for a day of ${rounds}`,
      );
      // It reads the day once for whole rounds and once for side bets, and the store's first and last rounds.
      if (read > 2.01 * rounds)
        faults.push(`The report of ${operator ?? 'everyone'} reads other days of ${name}.`);
    }
  }

  const { name, url } = stores.at(-1);
  const began = performance.now();
  await runSql(
    url,
    SEARCH_INDEXES.map((index) => `reindex index ${index}`),
  );
  console.log(
    `Building the searches' indexes on ${name}: ${((performance.now() - began) / 1000).toFixed(1)} s`,
  );

  await Promise.all(stores.map(({ database }) => database.destroy()));
  if (faults.length > 0) throw new Error(faults.join('\n'));
}
