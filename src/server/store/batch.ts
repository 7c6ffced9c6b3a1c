// Starting a statement costs far more than a row, so players who are at the same step share one.
import { sql, type RawBuilder, type Selectable } from 'kysely';
import { at } from '../../engine/errors.ts';
import type { Database, Tables } from './schema.ts';

const MAX_BATCH = 64;
/** One can run while the other waits for the disk. More would only make the batches smaller. */
const MAX_RUNNING = 2;
const MAX_WAIT_MS = 10_000;

/** One statement over many items. It gives a result for each, in order. */
type Statement<Item, Result> = (database: Database, items: Item[]) => Promise<Result[]>;

/** Runs a statement for one item, along with any others that are waiting. Nothing is delayed to fill a batch. */
export type Batch = <Item, Result>(statement: Statement<Item, Result>, item: Item) => Promise<Result>;

interface Queue<Item, Result> {
  running: number;
  readonly waiting: { item: Item; since: number; resolve: (result: Promise<Result>) => void }[];
}

export function createBatch(database: Database): Batch {
  const queues = new Map<unknown, unknown>();
  return <Item, Result>(statement: Statement<Item, Result>, item: Item) =>
    new Promise<Result>((resolve) => {
      const queue = (queues.get(statement) ?? { running: 0, waiting: [] }) as Queue<Item, Result>;
      queues.set(statement, queue);
      queue.waiting.push({ item, since: performance.now(), resolve });
      if (queue.running === MAX_RUNNING) return;
      queue.running++;
      setImmediate(() => void drain(queue, (items) => statement(database, items)));
    });
}

async function drain<Item, Result>(
  queue: Queue<Item, Result>,
  run: (items: Item[]) => Promise<Result[]>,
): Promise<void> {
  const { waiting } = queue;
  while (waiting.length > 0) {
    const batch = waiting.splice(0, MAX_BATCH);
    const results = run(batch.map(({ item }) => item));
    const error: unknown = await results.then(
      () => undefined,
      (cause: unknown) => cause,
    );
    // Bad data, a broken constraint or a deadlock commits nothing, and must not fail the other items.
    const retryAlone =
      batch.length > 1 && /^(22|23|40P01)/.test(String((error as { code?: unknown } | undefined)?.code));
    // While the database is away, the queue could grow faster than its batches time out.
    while (error && waiting[0] && waiting[0].since < performance.now() - MAX_WAIT_MS)
      batch.push(...waiting.splice(0, 1));
    batch.forEach(({ item, resolve }, index) =>
      resolve(
        retryAlone
          ? run([item]).then(([result]) => result as Result)
          : results.then((all) => all[index] as Result),
      ),
    );
  }
  queue.running--;
}

export type Row<Table extends keyof Tables> = Partial<Selectable<Tables[Table]>>;

/** Rows as a table named `new`, in one parameter, with the columns that any of them has. */
export function rowsAsTable<Table extends keyof Tables>(
  table: Table,
  rows: readonly Row<Table>[],
): { source: RawBuilder<unknown>; columns: string[] } {
  const fields = [
    ...new Set(
      rows.flatMap((row) => Object.keys(row).filter((field) => row[field as keyof typeof row] !== undefined)),
    ),
  ] as (keyof Row<Table> & string)[];
  const columns = fields.map(columnName);
  const json = JSON.stringify(
    rows.map((row) => Object.fromEntries(fields.map((field, index) => [at(columns, index), row[field]]))),
  );
  return { source: sql`json_populate_recordset(null::${sql.table(table)}, ${json}) new`, columns };
}

export function columnName(field: string): string {
  return field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
