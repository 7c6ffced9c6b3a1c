// All that a pack says, worked out before any of it is written.
import type { TableConfig } from '../config/table.ts';
import { rulesKey, shortRules, type Rules } from '../engine/rules.ts';
import { checkFiles, installedBuild, type Build, type FileCheck } from '../server/integrity.ts';
import { testBytes } from './byte-tests.ts';
import { gameFigures, type GameFigures } from './game-figures.ts';
import { PRODUCTION, type Source } from './samples.ts';
import { testShoes } from './shoe-tests.ts';
import { exactCheck, type Suite } from './statistics.ts';

export interface SampleSizes {
  readonly bytes: number;
  /** For each number of decks. */
  readonly shoes: number;
  /** For each game. */
  readonly rounds: number;
}

/** One set of rules, with every table that has it. It is named after the first. */
export interface Game extends GameFigures {
  readonly name: string;
  readonly rules: Rules;
  readonly tables: readonly (readonly [name: string, table: TableConfig])[];
}

export interface Findings {
  readonly build: Build;
  readonly files: FileCheck;
  readonly platform: string;
  readonly games: readonly Game[];
  readonly suites: readonly Suite[];
  /** The full name of each test that failed. */
  readonly failed: readonly string[];
}

interface Options extends SampleSizes {
  readonly onStep?: (step: string) => void;
  readonly source?: Source;
  readonly build?: Build;
}

export async function examine(
  tables: Readonly<Record<string, TableConfig>>,
  options: Options,
): Promise<Findings> {
  const { bytes, shoes, rounds, onStep, source = PRODUCTION, build = installedBuild() } = options;
  const files = await checkFiles(build);

  const games: Game[] = [];
  for (const [name, { rules }] of Object.entries(tables)) {
    const hasTheRules = (other: { rules: Rules }): boolean => rulesKey(other.rules) === rulesKey(rules);
    if (games.some(hasTheRules)) continue;
    onStep?.(`Analysing and simulating the game at ${name}`);
    const sharing = Object.entries(tables).filter(([, table]) => hasTheRules(table));
    games.push({ name, rules: shortRules(rules), tables: sharing, ...gameFigures(name, rules, rounds) });
  }

  onStep?.('Testing the raw output');
  const suites = [testBytes(bytes, source)];
  for (const decks of [...new Set(games.map(({ rules }) => rules.decks))].sort((a, b) => a - b)) {
    onStep?.(`Testing shoes of ${decks} ${decks === 1 ? 'deck' : 'decks'}`);
    suites.push(testShoes(decks, shoes, source));
  }
  suites.push(
    {
      title: 'Returns',
      sample: `${rounds.toLocaleString('en')} simulated rounds of each game`,
      results: games.flatMap(({ tests }) => tests),
    },
    {
      title: 'Files',
      sample: `The ${build.checksums.size} files that decide outcomes`,
      results: [exactCheck('Checksums', 'Each file is as the build left it.', files.changed.length === 0)],
    },
  );

  const failed = suites.flatMap(({ title, results }) =>
    results.filter(({ passed }) => !passed).map(({ name }) => `${title}: ${name}`),
  );
  const { node, openssl } = process.versions;
  const platform = `Node.js ${node} with OpenSSL ${openssl}, on ${process.platform} ${process.arch}`;
  return { build, files, platform, games, suites, failed };
}
