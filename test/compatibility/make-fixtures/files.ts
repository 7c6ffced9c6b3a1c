import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { PAGE_CONFIGS, SERVER_CONFIG } from './config.ts';

/** Between them: every format, every plural form, and both directions of writing. */
const EXPORTS = [
  ['pl', 'pl-1.2.xlf'],
  ['ar', 'ar-2.0.xlf', '--xliff', '2.0'],
  ['pl', 'pl.po'],
  ['pl', 'pl.csv'],
  ['pl', 'pl.tsv'],
  ['ar', 'ar.xlsx'],
  ['pl', 'pl.json'],
];

export async function writeConfigs({ build, fixtures, folder, write }) {
  const { ConfigSchema } = await import(build.entryPoint('protocol'));
  for (const [name, config] of Object.entries(PAGE_CONFIGS)) {
    write(`config/${name}.json`, config);
    write(`config/${name}.parsed.json`, v.parse(ConfigSchema, config));
  }
  write('config/server.json', SERVER_CONFIG);
  const flags = ['--data', join(folder, 'config-data'), '--config', fixtures.path('config/server.json')];
  const server = await build.serve(flags);
  const { table, tables, preview } = await (await fetch(`${server.url}/config.json`)).json();
  write('config/server.served.json', { table, tables, preview });
  await server.stop();
}

export async function writeTranslations({ build, fixtures, write }) {
  const dir = join(build.root, 'locales');
  for (const language of ['en', ...EXPORTS.map(([language]) => language)]) {
    write(`locales/${language}.json`, readFileSync(join(dir, `${language}.json`), 'utf8'));
  }
  write(
    'locales/shipped.json',
    readdirSync(dir).map((file) => file.replace('.json', '')),
  );
  mkdirSync(fixtures.path('translations'), { recursive: true });
  for (const [language, file, ...flags] of EXPORTS) {
    const target = fixtures.path(`translations/${file}`);
    await build.output(['locale', 'export', language, target, '--dir', dir, ...flags]);
  }
}
