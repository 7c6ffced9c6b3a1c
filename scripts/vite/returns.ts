import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rulesOfTitle, TITLE_NAMES } from '../../src/config/titles.ts';
import { mainGameKey } from '../../src/engine/rules.ts';
import { exactReturn } from '../../src/odds/return.ts';

const CACHE = 'node_modules/.cache/returns';
const SOURCES = ['src/engine', 'src/odds', 'src/config'];

/** The return of each title, as JSON. It takes seconds, so it is kept until the code changes. */
export function titleReturns(): string {
  const hash = createHash('sha256').update(readFileSync('scripts/vite/returns.ts'));
  for (const folder of SOURCES)
    for (const name of readdirSync(folder)) hash.update(readFileSync(`${folder}/${name}`));
  const file = `${CACHE}/${hash.digest('hex')}.json`;
  if (!existsSync(file)) {
    const games = new Map(
      TITLE_NAMES.map((title) => rulesOfTitle(title)).map((rules) => [mainGameKey(rules), rules]),
    );
    const returns = [...games].map(([key, rules]) => [key, Number(exactReturn(rules).rtp.toFixed(8))]);
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(file, JSON.stringify(Object.fromEntries(returns)));
  }
  return readFileSync(file, 'utf8');
}
