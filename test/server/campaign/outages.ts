import { setTimeout as sleep } from 'node:timers/promises';
import { FAULTS, refusing } from '../support/hub88/faults.ts';
import { setReadOnly } from '../support/postgres.ts';

const DOWN = FAULTS['answers 500 before applying'];
const UNHEARD_OF = refusing('RS_ERROR_TRANSACTION_DOES_NOT_EXIST');
const http = (status) => (call) => call.send('No', status);

/** Each gives the fault for a call to the wallet while it lasts, if there is one. */
export const OUTAGES = {
  'the bet route': (kind, call, ledger) => {
    if (kind === 'rollback' && !ledger.transactions.has(call.reference_transaction_uuid)) return UNHEARD_OF;
    return kind === 'bet' ? DOWN : undefined;
  },
  'the win route': (kind) => ({ win: DOWN })[kind],
  'the rollback route': (kind) => ({ rollback: DOWN })[kind],
  'refused payments': (kind) => ({ win: http(400), rollback: http(404) })[kind],
  'a read-only database': () => undefined,
};

/** Holds an outage, and gives how many seconds after its end the last player was dealt a new round. */
export async function holdOutage(name, { floor, databaseUrl, outageMs }) {
  const { signal } = floor;
  const readOnly = name === 'a read-only database';
  floor.outage = OUTAGES[name];
  if (readOnly) await setReadOnly(databaseUrl, true);
  await sleep(outageMs, undefined, { signal });
  if (readOnly) await setReadOnly(databaseUrl, false);
  floor.outage = undefined;
  const ended = performance.now();
  while (floor.dealtAt.some((time) => time < ended)) await sleep(20, undefined, { signal });
  return Math.round((performance.now() - ended) / 100) / 10;
}
