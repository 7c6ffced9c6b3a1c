// Starting a statement costs far more than a row, so players who are at the same step share one.
import type { DatabaseError } from 'pg';
import type { Database } from './schema.ts';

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
  readonly waiting: {
    item: Item;
    since: number;
    resolve: (result: Result | Promise<Result>) => void;
    reject: (error: unknown) => void;
  }[];
}

export function createBatch(database: Database): Batch {
  const queues = new Map<unknown, unknown>();
  return <Item, Result>(statement: Statement<Item, Result>, item: Item) =>
    new Promise<Result>((resolve, reject) => {
      const queue = (queues.get(statement) ?? { running: 0, waiting: [] }) as Queue<Item, Result>;
      queues.set(statement, queue);
      queue.waiting.push({ item, since: performance.now(), resolve, reject });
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
    try {
      const results = await run(batch.map(({ item }) => item));
      batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
    } catch (error) {
      // Bad data, a broken constraint, a deadlock or a locked row commits nothing, and must not fail the other items.
      const retryAlone =
        batch.length > 1 && /^(22|23|40P01|55P03)/.test(String((error as DatabaseError).code));
      for (const { item, resolve, reject } of batch) {
        if (retryAlone) resolve(run([item]).then(([result]) => result as Result));
        else reject(error);
      }
      // While the database is away, the queue could grow faster than its batches time out.
      while (waiting[0] && waiting[0].since < performance.now() - MAX_WAIT_MS) waiting.shift()?.reject(error);
    }
  }
  queue.running--;
}
