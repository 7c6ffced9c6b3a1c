import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { MAX_DECKS, rulesKey, type Rules } from '../../src/engine/rules.ts';
import { exactReturn } from '../../src/odds/return.ts';

const MIN_DECKS = 2;
const CACHE = 'node_modules/.cache/returns';
const SOURCES = ['src/engine', 'src/odds', 'scripts/vite'];

/** The return of every allowed set of rules, as JSON. It takes seconds, so it is kept until the code changes. */
export function allReturns(): string {
  const hash = createHash('sha256');
  for (const folder of SOURCES)
    for (const name of readdirSync(folder)) hash.update(readFileSync(`${folder}/${name}`));
  const file = `${CACHE}/${hash.digest('hex')}.json`;
  if (!existsSync(file)) {
    const returns = allRules().map((rules) => [rulesKey(rules), Number(exactReturn(rules).rtp.toFixed(8))]);
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(file, JSON.stringify(Object.fromEntries(returns)));
  }
  return readFileSync(file, 'utf8');
}

function allRules(): Rules[] {
  const either = [false, true];
  return Array.from({ length: MAX_DECKS - MIN_DECKS + 1 }, (_, more) => MIN_DECKS + more).flatMap((decks) =>
    either.flatMap((dealerHitsSoft17) =>
      either.map((doubleAfterSplit) => ({ decks, dealerHitsSoft17, doubleAfterSplit })),
    ),
  );
}
