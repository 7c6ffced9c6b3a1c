// The lobby's side of the public routes.
import { loadConfig } from '../../client/boot/downloads.ts';
import { FatalError } from '../../client/boot/fatal-error.ts';
import { CONFIG_FILE } from '../../client/boot/files.ts';
import type { TableConfig } from '../../config/table.ts';
import type { ErrorReply } from '../../protocol/errors.ts';

/** Put here by the build. */
declare const SHIPPED_LANGUAGES: readonly string[];

export const SHIPPED = SHIPPED_LANGUAGES;

export const GAME_URL = new URL('..', location.href).href;

const TIMEOUT_MS = 12_000;

/** By name. The default table's is empty unless the server has named it. */
export type Tables = ReadonlyMap<string, TableConfig>;

export interface Casino {
  readonly tables: Tables;
  readonly languages: readonly string[];
  /** False on a static host, and on a server that was started without `--demo`. */
  readonly hasDemoMoney: boolean;
}

/** A player's demo money in one currency. The table says what a new account starts with. */
export interface Account {
  readonly player: string;
  readonly table: string;
  readonly currency: string;
}

type FailureKey =
  | `cover.${'config' | 'crash'}`
  | `refusal.${'unavailable' | 'rate-limited'}`
  | `lobby.${'expired' | 'refused' | 'noDemo'}`;

/** The key is that of the player's text. The message, if any, is for a developer. */
export class Failure extends Error {
  readonly key: FailureKey;

  constructor(key: FailureKey, details = '') {
    super(details);
    this.key = key;
  }
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (!(error instanceof FatalError)) return new Failure('cover.crash', String(error));
  return error.kind === 'config'
    ? new Failure('cover.config', error.message)
    : new Failure('refusal.unavailable');
}

export async function loadCasino(): Promise<Casino> {
  const [{ table, tables, languages = [] }, { response }] = await Promise.all([
    loadConfig(GAME_URL),
    request(CONFIG_FILE, { method: 'HEAD' }),
  ]);
  return {
    tables: new Map(Object.keys(tables).length > 0 ? Object.entries(tables) : [['', table]]),
    languages: [...new Set([...SHIPPED, ...languages])],
    hasDemoMoney: response.headers.has('x-demo-money'),
  };
}

export async function signIn({ player, table, currency }: Account): Promise<string> {
  return (await post<{ token: string }>('demo/players', { player, currency, ...(table && { table }) })).token;
}

export async function fetchBalance({ player, table, currency }: Account): Promise<number> {
  const body = { player, currency, ...(table && { table }) };
  return (await post<{ balance: number }>('demo/balance', body)).balance;
}

/** Resolves to the new balance. The server makes one deposit for an id, however often it is sent. */
export async function deposit({ player, currency }: Account, amount: number, id: string): Promise<number> {
  return (await post<{ balance: number }>('demo/deposits', { player, currency, amount, id })).balance;
}

async function post<Answer>(path: string, body: object): Promise<Answer> {
  const { response, text } = await request(path, { method: 'POST', body: JSON.stringify(body) });
  const { ok, status } = response;
  const isJson = response.headers.get('content-type')?.includes('json');
  if (ok && isJson) return JSON.parse(text) as Answer;
  if (status === 400 && isJson)
    throw new Failure('lobby.refused', (JSON.parse(text) as ErrorReply).error.message);
  if (status === 429) throw new Failure('refusal.rate-limited');
  // A simple static server answers a POST with 501.
  if (status >= 500 && status !== 501) throw new Failure('refusal.unavailable');
  throw new Failure(
    'lobby.noDemo',
    `Demo money needs "blackjack-table serve --demo". This host answered HTTP ${status}.`,
  );
}

async function request(path: string, init: RequestInit): Promise<{ response: Response; text: string }> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(GAME_URL + path, { ...init, signal: deadline.signal });
    return { response, text: await response.text() };
  } catch {
    throw new Failure('refusal.unavailable');
  } finally {
    clearTimeout(timer);
  }
}
