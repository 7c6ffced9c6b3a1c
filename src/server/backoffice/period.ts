// A period as staff type it: days, times on a zone's clocks, or times with a zone of their own.
import type { PeriodQuery } from '../console/api.ts';
import { isTimeZone } from '../operator-config.ts';
import { InvalidInput } from '../operator-error.ts';
import type { Database } from '../store/schema.ts';
import { accountsOf, loadLabels, narrowScope, type AccountFilter, type OperatorScope } from './accounts.ts';
import { momentsAt, startOfDay } from '../../locale/time-zones.ts';
import type { RoundFilter } from './rounds.ts';

const TIME =
  /^(?<day>[1-9]\d{3}-\d\d-\d\d)([T ](?<clock>\d\d:\d\d(:\d\d(\.\d+)?)?)(?<zone>Z|[+-]\d\d:?\d\d)?)?$/;

export interface PeriodSettings {
  /** Where the clocks show `to` twice, the period runs until the second time. */
  readonly widest?: boolean;
}

export function periodOf(
  typed: Pick<PeriodQuery, 'from' | 'to'>,
  timeZone: string,
  { widest = false }: PeriodSettings = {},
): Pick<RoundFilter, 'from' | 'to'> {
  const from = typed.from ? momentsOf('from', typed.from, timeZone)[0] : undefined;
  const to = typed.to ? momentsOf('to', typed.to, timeZone).at(widest ? -1 : 0) : undefined;
  if (from && to && from >= to)
    throw new InvalidInput('"to" must be later than "from", and is itself left out.');
  return { from, to };
}

function momentsOf(field: string, text: string, timeZone: string): Date[] {
  const { day = '', clock, zone } = TIME.exec(text)?.groups ?? {};
  const time = new Date(`${day}T${clock ?? '00:00'}${zone ?? 'Z'}`);
  // Date takes 30 February for a day in March.
  if (Number.isNaN(time.getTime()) || !new Date(day).toISOString().startsWith(day)) {
    throw new InvalidInput(
      `"${field}" must be a day or a time, such as 2026-03-01, 2026-03-01T21:15 or 2026-03-01T19:15Z, not "${text}".`,
    );
  }
  if (clock === undefined) return [startOfDay(day, timeZone)];
  return zone === undefined ? momentsAt(time, timeZone) : [time];
}

/** The accounts and the period that a query names, within what its caller may see. */
export async function filterOf(
  database: Database,
  scope: OperatorScope | undefined,
  query: PeriodQuery,
  settings?: PeriodSettings,
): Promise<RoundFilter & { timeZone: string }> {
  const { wallet, player, currency } = query;
  const operator = await narrowScope(database, scope, query.operator, wallet);
  const accounts = { operator, wallet, player, currency };
  const timeZone = query.timeZone ?? (await timeZoneOf(database, accounts));
  if (!isTimeZone(timeZone))
    throw new InvalidInput(`"${timeZone}" is not the name of a time zone, such as Europe/Bucharest or UTC.`);
  return { ...accounts, ...periodOf(query, timeZone, settings), timeZone };
}

/** With no operator named, a player's own operator gives the zone, unless the name is used in several zones. */
async function timeZoneOf(database: Database, filter: AccountFilter): Promise<string> {
  if (filter.operator || filter.player === undefined) return filter.operator?.timeZone ?? 'UTC';
  const labels = await loadLabels(database);
  const accounts = await accountsOf(database, filter).select('wallet').execute();
  const [zone = 'UTC', other] = new Set(accounts.map(labels.timeZoneOf));
  return other === undefined ? zone : 'UTC';
}
