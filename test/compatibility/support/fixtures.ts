import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));

/** What one release wrote, in the folder of its stored-format version. */
export function fixturesOf(version) {
  const path = (name) => join(FIXTURES, version, name);
  const text = (name) => readFileSync(path(name), 'utf8');
  return {
    version,
    path,
    text,
    json: (name) => JSON.parse(text(name)),
    jsonLines: (name) => parseLines(text(name)),
  };
}

export const VERSIONS = readdirSync(FIXTURES)
  .filter((name) => /^v\d+$/.test(name))
  .map(fixturesOf);

export function parseLines(text) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
