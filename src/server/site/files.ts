import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { faultsInTerms, termsFor } from '../../config/languages.ts';
import type { Config } from '../../config/page.ts';
import { knownLanguage, STANDARD_CODE } from '../../locale/language.ts';
import { flattenTexts, keysWithChangedPlaceholders, placeholdersOf, type Texts } from '../../locale/texts.ts';
import { anyObject, checkJson } from '../../validation/check.ts';
import { decodeText } from '../../validation/decode.ts';
import { OperatorError, configError } from '../operator-error.ts';

/** Each file by its path. */
export type Site = ReadonlyMap<string, Buffer>;
type Translations = ReadonlyMap<string, Texts>;

export const BUILT_SITE = fileURLToPath(new URL('../../../web', import.meta.url));

/** The demo lobby and the translators' workbench, which go with preview mode. */
export const DEMO_PAGES = ['lobby', 'preview'];

/**
 * The built site, with any folder of the operator's own files laid over it. It is about a megabyte.
 * It is held in memory, so no request reaches the disk and a rebuild cannot change it under a running server.
 * `encoding` is that of the operator's language files.
 */
export async function readSite(folder: string, ownFiles?: string, encoding?: string): Promise<Site> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new OperatorError(`There is no built site in ${folder}. Run "npm run build" first.`);
  }
  const own =
    ownFiles === undefined
      ? new Map<string, Buffer>()
      : await filesIn(ownFiles).catch((error: unknown) => {
          throw new OperatorError(`Cannot read the folder ${ownFiles}`, error);
        });
  const built = await filesIn(folder);
  const languages = mergeLanguages(translationsIn(built), translationsIn(own, encoding));
  return new Map([...built, ...own, ...languages]);
}

/** The site as players get it, served or written: with its `config.json`, which must name nothing that it lacks. */
export function siteWithConfig(site: Site, config: Config): Site {
  const translations = translationsIn(site);
  const faults = new Set(
    site.has('index.html')
      ? [...faultsInBrands(site, translations, config), ...faultsInLanguages(translations, config)]
      : [],
  );
  if (faults.size > 0) throw configError('The configuration', faults);
  const files = [...site].filter(
    ([name]) => config.preview || !DEMO_PAGES.some((page) => name.startsWith(`${page}/`)),
  );
  const listing = { ...config, languages: [...translations.keys()] };
  return new Map([...files, ['config.json', Buffer.from(JSON.stringify(listing))]]);
}

/** Hidden files are left out: a `.git` or an `.env` is not meant for the public. */
async function filesIn(folder: string): Promise<Site> {
  const files = new Map<string, Buffer>();
  for (const path of await readdir(folder, { recursive: true })) {
    const [name, file] = [path.replaceAll(sep, '/'), join(folder, path)];
    if (!/(^|\/)\./.test(name) && (await stat(file)).isFile()) files.set(name, await readFile(file));
  }
  return files;
}

/** Every language of a site. A file that would fail in a player's browser fails here instead. */
function translationsIn(files: Site, encoding?: string): Translations {
  const languageFiles = [...files].filter(([name]) => /^locales\/[^/]+\.json/i.test(name));
  return new Map(languageFiles.map(([name, bytes]) => [languageOf(name), textsOf(name, bytes, encoding)]));
}

/** The files of an operator's languages. One that is also shipped keeps the shipped texts that it lacks. */
function mergeLanguages(shipped: Translations, own: Translations): [string, Buffer][] {
  const english = placeholdersOf(shipped.get('en') ?? {});
  return [...own].map(([language, texts]) => {
    const name = `locales/${language}.json`;
    const changed = keysWithChangedPlaceholders(texts, english);
    if (changed.length > 0) {
      throw new OperatorError(
        `${name}: The placeholders of ${changed.join(', ')} differ from the English. "locale check" names each fix.`,
      );
    }
    return [name, Buffer.from(JSON.stringify({ ...shipped.get(language), ...texts }))];
  });
}

function languageOf(name: string): string {
  const language = /^locales\/(.+)\.json$/.exec(name)?.[1] ?? '';
  if (STANDARD_CODE.test(language) && knownLanguage(language) === language) return language;
  throw new OperatorError(
    `${name} must be named by a language's standard code, as nl.json and pt-BR.json are.`,
  );
}

function textsOf(name: string, bytes: Buffer, encoding?: string): Texts {
  const json = decodeText(bytes, encoding);
  if ('faults' in json) {
    throw new OperatorError(
      `${name} has letters that cannot be read. Save it as UTF-8, or name its encoding with --encoding.`,
    );
  }
  const tree = checkJson(anyObject, json.value);
  if ('faults' in tree) throw new OperatorError(`${name}: ${tree.faults.join(' ')}`);
  return flattenTexts(tree.value);
}

function faultsInLanguages(translations: Translations, { languages = [], table, tables }: Config): string[] {
  const lacking = (field: string, code: string | undefined): string[] =>
    code === undefined || translations.has(code)
      ? []
      : [
          `${field} names "${code}", and the site has no locales/${code}.json. Put it in a folder, and name that with --files.`,
        ];
  return [
    ...languages.flatMap((code) => lacking('languages', code)),
    ...[table, ...Object.values(tables)].flatMap(({ jurisdiction }) =>
      lacking('jurisdiction.rulesLanguage', jurisdiction.rulesLanguage),
    ),
  ];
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
