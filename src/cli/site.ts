import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { ConfigSchema } from '../config/page.ts';
import { checkReturns, readConfigFile } from '../server/config.ts';
import { contentSecurityPolicy } from '../server/site/content-policy.ts';
import { OperatorError } from '../server/operator-error.ts';
import { BUILT_SITE, DEMO_PAGES, readSite, siteWithConfig } from '../server/site/files.ts';
import { encodingOption } from './input.ts';
import { filesOption, notBlank } from './options.ts';

interface Options {
  readonly config?: string;
  readonly files?: string;
  readonly encoding?: string;
}

export function siteCommand(): Command {
  return new Command('site')
    .description('write the static site into a folder, for a CDN')
    .argument('<dir>', 'a new or empty folder, or one that this command wrote before', notBlank)
    .option('--config <file>', "the page's config.json")
    .addOption(filesOption())
    .addOption(encodingOption('--config and of the language files in --files'))
    .addHelpText('after', '\nExample:\n  blackjack-table site public --config config.json --files brand')
    .action(writeSite);
}

/** Keeps the last release's assets, which pages that are open still need. */
async function writeSite(folder: string, options: Options): Promise<void> {
  const config = await readConfigFile(ConfigSchema, options.config, options.encoding);
  checkReturns(config, options.config);
  const site = siteWithConfig(await readSite(BUILT_SITE, options.files, options.encoding), config);
  try {
    await refuseAnotherSite(folder);
    for (const page of DEMO_PAGES) await rm(join(folder, page, 'index.html'), { force: true });
    // The page goes last, so that it never names a file that is not there yet.
    const files = [...site].sort(([a], [b]) => Number(a === 'index.html') - Number(b === 'index.html'));
    for (const [name, content] of files) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), content);
    }
  } catch (error) {
    throw error instanceof OperatorError ? error : new OperatorError(`Cannot write to ${folder}`, error);
  }
  console.error(`Wrote ${site.size} files to ${folder}. Serve them with these headers:`);
  console.log('Access-Control-Allow-Origin: *');
  console.log('Referrer-Policy: no-referrer');
  console.log(`Content-Security-Policy: ${contentSecurityPolicy(String(site.get('index.html')), config)}`);
  console.error("For Safari in a sandboxed frame, add the site's own origin after each 'self'.");
}

async function refuseAnotherSite(folder: string): Promise<void> {
  const names = existsSync(folder) ? (await readdir(folder)).filter((name) => !name.startsWith('.')) : [];
  if (names.length > 0 && !['assets', 'embed.js', 'locales'].every((name) => names.includes(name))) {
    throw new OperatorError(
      `${folder} holds other files, which could be overwritten. Name a new or empty folder.`,
    );
  }
}
