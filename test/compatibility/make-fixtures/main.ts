// Makes the fixtures of one stored-format version with the commit that released it:
//   npx tsx test/compatibility/make-fixtures/main.ts VERSION COMMIT EMPTY_POSTGRES_URL
// It needs pg_dump and Chromium. Ids and secrets are random, so each run gives other files.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fixturesOf } from '../support/fixtures.ts';
import { buildRelease } from '../support/release.ts';
import { recordBrowser } from './browser.ts';
import { makeDatabase } from './database.ts';
import { writeConfigs, writeTranslations } from './files.ts';
import { recordRelease } from './recordings.ts';

const [version, commit, databaseUrl] = process.argv.slice(2);
if (!databaseUrl) throw new Error('Give a version such as v2, its commit, and an empty PostgreSQL database.');

const fixtures = fixturesOf(version);

function write(name, content) {
  const jsonLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  const json = name.endsWith('.jsonl') ? jsonLines : (value) => `${JSON.stringify(value, null, 2)}\n`;
  mkdirSync(dirname(fixtures.path(name)), { recursive: true });
  writeFileSync(fixtures.path(name), typeof content === 'string' ? content : json(content));
}

const folder = mkdtempSync(join(tmpdir(), 'blackjack-fixtures-'));
try {
  const context = { build: await buildRelease(commit), fixtures, folder, write };
  await writeConfigs(context);
  await writeTranslations(context);
  const { players, dump } = await makeDatabase({ ...context, databaseUrl });
  write('database.sql', dump);
  write('release.json', { commit, dumpedAt: new Date() });
  await recordRelease({ ...context, players });
  await recordBrowser(context);
} finally {
  rmSync(folder, { recursive: true });
}
