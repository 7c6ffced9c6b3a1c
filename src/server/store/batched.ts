const MOST_IN_A_BATCH = 64;
/** One can run while the other waits for the disk. More would only make the batches smaller. */
const LANES = 2;
const LONGEST_WAIT_MS = 10_000;

interface Waiting<Item, Result> {
  readonly item: Item;
  readonly since: number;
  readonly resolve: (result: Result | Promise<Result>) => void;
}

/**
 * Lets different players' steps share one statement, since starting a statement costs far more than a row.
 * No caller waits for company, and each goes on only once its own step is committed.
 * `run` gives a result for each item, in order, and never gets two items with one key.
 */
export function batched<Item, Result>(
  keyOf: (item: Item) => string | number,
  run: (items: Item[]) => Promise<Result[]>,
): (item: Item) => Promise<Result> {
  let queue: Waiting<Item, Result>[] = [];
  let lanes = 0;

  function nextBatch(): Waiting<Item, Result>[] {
    const batch = new Map<string | number, Waiting<Item, Result>>();
    queue = queue.filter((waiting) => {
      if (batch.size === MOST_IN_A_BATCH) return true;
      const key = keyOf(waiting.item);
      if (batch.has(key)) return true;
      batch.set(key, waiting);
      return false;
    });
    return [...batch.values()];
  }

  async function alone(item: Item): Promise<Result> {
    return (await run([item]))[0] as Result;
  }

  async function drain(): Promise<void> {
    while (queue.length > 0) {
      const batch = nextBatch();
      try {
        const results = await run(batch.map(({ item }) => item));
        batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
      } catch (error) {
        const apart = batch.length > 1 && isFaultOfARow(error);
        for (const { item, resolve } of batch) resolve(apart ? alone(item) : Promise.reject(error as Error));
        // While the database is away, the queue could grow faster than its batches time out.
        const givenUp = performance.now() - LONGEST_WAIT_MS;
        for (const { since, resolve } of queue) if (since < givenUp) resolve(Promise.reject(error as Error));
        queue = queue.filter(({ since }) => since >= givenUp);
      }
    }
    lanes--;
  }

  return (item) =>
    new Promise((resolve) => {
      queue.push({ item, resolve, since: performance.now() });
      if (lanes === LANES) return;
      lanes++;
      setImmediate(() => void drain());
    });
}

/** Bad data, a broken constraint or a deadlock: nothing was committed, and the others must not fail with it. */
function isFaultOfARow(error: unknown): boolean {
  return /^(22|23|40P01)/.test(String((error as { code?: unknown }).code));
}
