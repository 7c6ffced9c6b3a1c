import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ConfigSchema } from '../config/page.ts';
import { readChecked } from '../server/config-file.ts';
import { contentPolicy } from '../server/site/content-policy.ts';
import { OperatorError } from '../server/operator-error.ts';
import { BUILT_SITE, DEMO_PAGES, published, readSite } from '../server/site/files.ts';

export interface SiteOptions {
  readonly config?: string;
  readonly files?: string;
}

/** Keeps the last release's assets, which pages that are open still need. */
export async function writeSite(folder: string, options: SiteOptions): Promise<void> {
  const config = await readChecked(ConfigSchema, options.config);
  const site = published(await readSite(BUILT_SITE, options.files), config);
  try {
    await refuseAnotherSite(folder);
    for (const page of DEMO_PAGES) await rm(join(folder, page, 'index.html'), { force: true });
    // The page goes last, so that it never names a file that is not there yet.
    for (const [name, content] of [...site].sort(
      ([a], [b]) => Number(a === 'index.html') - Number(b === 'index.html'),
    )) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), content);
    }
  } catch (error) {
    throw error instanceof OperatorError ? error : new OperatorError(`Cannot write to ${folder}`, error);
  }
  console.error(`Wrote ${site.size} files to ${folder}. Serve them with these headers:`);
  console.log('Access-Control-Allow-Origin: *');
  console.log('Referrer-Policy: no-referrer');
  console.log(`Content-Security-Policy: ${contentPolicy(String(site.get('index.html')), config)}`);
}

async function refuseAnotherSite(folder: string): Promise<void> {
  const names = existsSync(folder) ? (await readdir(folder)).filter((name) => !name.startsWith('.')) : [];
  if (names.length > 0 && !['assets', 'embed.js', 'locales'].every((name) => names.includes(name))) {
    throw new OperatorError(
      `${folder} holds other files, which could be overwritten. Name a new or empty folder.`,
    );
  }
}
