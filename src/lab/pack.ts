import { formatChecksums } from '../server/integrity.ts';
import { checksumsPage } from './documents/checksums.tsx';
import { gamePage } from './documents/game.tsx';
import { overviewPage } from './documents/overview.tsx';
import { fileOfGame } from './documents/page.tsx';
import { shufflePage } from './documents/shuffle.tsx';
import { testsPage } from './documents/tests.tsx';
import type { Findings } from './findings.ts';

/** The text of each file, by its name. The overview is last, so that a pack which has one is whole. */
export function packFiles(findings: Findings): Map<string, string> {
  return new Map([
    ...findings.games.map((game) => [fileOfGame(findings, game), gamePage(findings, game)] as const),
    ['shuffle.html', shufflePage(findings)],
    ['tests.html', testsPage(findings)],
    ['checksums.html', checksumsPage(findings)],
    ['SHA256SUMS', formatChecksums(findings.build.checksums)],
    ['results.json', resultsJson(findings)],
    ['index.html', overviewPage(findings)],
  ]);
}

function resultsJson({ files, platform, failed, games, suites }: Findings): string {
  const results = {
    version: files.version,
    examinedAt: files.checkedAt,
    platform,
    failed,
    games: games.map(({ tables, rules, exact, simulated }) => ({
      tables: tables.map(([name]) => name),
      rules,
      exact,
      simulated,
    })),
    suites,
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}
