import * as v from 'valibot';
import { ServerConfigSchema, type ServerConfig } from './config.ts';

const currencies = {
  EUR: {},
  GBP: {},
  RON: {},
  USD: {},
  SEK: {
    decimals: 2,
    min: 1000,
    max: 500_000,
    chips: [1000, 2000, 5000, 10_000, 50_000, 100_000],
    funBalance: 1_000_000,
  },
  JPY: { decimals: 0 },
  KWD: { decimals: 3, min: 250, max: 150_000, chips: [250, 500, 1000, 5000, 25_000], funBalance: 300_000 },
  BTC: {
    decimals: 8,
    min: 2000,
    max: 500_000,
    chips: [2000, 5000, 10_000, 50_000, 100_000],
    funBalance: 1_000_000,
  },
  USDT: { decimals: 2 },
};

/** Pages on the same machine may frame the demo, so that an operator can try their own lobby at once. */
const table = { currencies, parentOrigins: ['http://localhost:*', 'http://127.0.0.1:*'] };

const links = {
  selfTest: 'https://casino.example/self-test',
  limits: 'https://casino.example/limits',
  selfExclusion: 'https://casino.example/self-exclusion',
};

/** What `--demo` serves when no file is given: the default table, and one for each jurisdiction. */
export function demoConfig(): ServerConfig {
  // Nobody waits an hour to see a reality check.
  const realityCheckMinutes = 3;
  return v.parse(ServerConfigSchema, {
    tables: {
      main: table,
      britain: { ...table, currency: 'GBP', jurisdiction: { profile: 'GB', realityCheckMinutes } },
      sweden: { ...table, currency: 'SEK', jurisdiction: 'SE', links },
      malta: { ...table, jurisdiction: { profile: 'MT', realityCheckMinutes } },
      romania: { ...table, currency: 'RON', jurisdiction: 'RO' },
    },
  });
}
