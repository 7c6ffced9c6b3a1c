// The lobby's side of the public routes.
import { checkJson } from '../../validation/check.ts';
import { ConfigSchema } from '../../config/page.ts';
import type { TableConfig } from '../../config/table.ts';
import type { ErrorReply } from '../../protocol/errors.ts';

export const GAME_URL = new URL('..', location.href).href;

/** By name. The default table's is empty unless the server has named it. */
export type Tables = ReadonlyMap<string, TableConfig>;

export async function loadTables(): Promise<Tables> {
  const response = await fetch(`${GAME_URL}config.json`);
  const config = checkJson(ConfigSchema, response.ok ? await response.text() : '{}');
  if ('faults' in config) throw new Error(`config.json: ${config.faults.join(' ')}`);
  const { table, tables } = config.value;
  return new Map(Object.keys(tables).length > 0 ? Object.entries(tables) : [['', table]]);
}

export async function signIn(player: string, table: string, currency: string): Promise<string> {
  const body = { player, currency, ...(table && { table }) };
  return (await post<{ token: string }>('demo/players', body)).token;
}

export async function deposit(player: string, currency: string, amount: number): Promise<void> {
  await post('demo/deposits', { player, currency, amount });
}

async function post<Answer>(path: string, body: object): Promise<Answer> {
  const response = await fetch(GAME_URL + path, { method: 'POST', body: JSON.stringify(body) });
  if (response.ok) return (await response.json()) as Answer;
  if (response.status === 400) throw new Error(((await response.json()) as ErrorReply).error.message);
  throw new Error(
    `Demo money needs "blackjack-table serve --demo". This host answered HTTP ${response.status}.`,
  );
}
