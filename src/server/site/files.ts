import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Config } from '../../config/page.ts';
import { faultsInTerms, termsFor } from '../../config/languages.ts';
import { OperatorError, unusable } from '../operator-error.ts';
import { faultsInLanguages, languagesLaidOver, translationsIn, type Translations } from './languages.ts';

export type Site = ReadonlyMap<string, Buffer>;

export const BUILT_SITE = fileURLToPath(new URL('../../../web', import.meta.url));

/** The demo lobby and the translators' workbench, which go with preview mode. */
export const DEMO_PAGES = ['lobby', 'preview'];

/**
 * The built site, with any folder of the operator's own files laid over it. It is about a megabyte.
 * Held in memory, no address reaches the disk and no rebuild tears it.
 */
export async function readSite(folder: string, ownFiles?: string): Promise<Site> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new OperatorError(`There is no built site in ${folder}. Run "npm run build" first.`);
  }
  const own =
    ownFiles === undefined
      ? []
      : await filesIn(ownFiles).catch((error: unknown) => {
          throw new OperatorError(`Cannot read the folder ${ownFiles}`, error);
        });
  const built = await filesIn(folder);
  const languages = languagesLaidOver(translationsIn(new Map(built)), translationsIn(new Map(own)));
  return new Map([...built, ...own, ...languages]);
}

/** The site as players get it, served or written: with its `config.json`, once that is seen to fit it. */
export function published(site: Site, config: Config): Site {
  const translations = translationsIn(site);
  const faults = new Set(
    site.has('index.html')
      ? [...faultsInBrands(site, translations, config), ...faultsInLanguages(translations, config)]
      : [],
  );
  if (faults.size > 0) throw unusable('The configuration', faults);
  const files = [...site].filter(
    ([name]) => config.preview || !DEMO_PAGES.some((page) => name.startsWith(`${page}/`)),
  );
  const listing = { ...config, languages: [...translations.keys()] };
  return new Map([...files, ['config.json', Buffer.from(JSON.stringify(listing))]]);
}

/** Hidden files are left out: a `.git` or an `.env` is not meant for the public. */
async function filesIn(folder: string): Promise<[string, Buffer][]> {
  const files: [string, Buffer][] = [];
  for (const path of await readdir(folder, { recursive: true })) {
    const [name, file] = [path.replaceAll(sep, '/'), join(folder, path)];
    if (!/(^|\/)\./.test(name) && (await stat(file)).isFile()) files.push([name, await readFile(file)]);
  }
  return files;
}

function faultsInBrands(site: Site, translations: Translations, { table, tables }: Config): string[] {
  return [table, ...Object.values(tables)].flatMap(({ brand }) => {
    const { logo = '', words = {} } = brand;
    const faults = Object.keys(words).flatMap((wanted) => {
      const languages = [...translations.keys()].filter((code) => `${code}-`.startsWith(`${wanted}-`));
      if (languages.length === 0)
        return `brand.words.${wanted} is for a language that has no file under locales/.`;
      return languages.flatMap((language) =>
        faultsInTerms(termsFor(brand, language), language, {
          ...translations.get('en'),
          ...translations.get(language),
        }),
      );
    });
    // A path from the root may be outside the site's own folder, so only a relative one can be checked.
    if (/^[^/][^:]*$/.test(logo) && !site.has(logo.replace(/^\.\/|[?#].*/g, ''))) {
      faults.push(
        `brand.logo is "${logo}", and the site has no such file. Put it in a folder, and name that with --files.`,
      );
    }
    return faults;
  });
}
