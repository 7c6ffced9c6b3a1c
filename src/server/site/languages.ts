import { anyObject, checkJson } from '../../validation/check.ts';
import type { Config } from '../../config/page.ts';
import { encodingOf } from '../../locale/encoding.ts';
import { knownLanguage, STANDARD_CODE } from '../../locale/language.ts';
import { flattenTexts, keysWithChangedPlaceholders, placeholdersOf, type Texts } from '../../locale/texts.ts';
import { OperatorError } from '../operator-error.ts';

export type Translations = ReadonlyMap<string, Texts>;

/** Every language of a site. A file that would fail in a player's browser fails here instead. */
export function translationsIn(files: ReadonlyMap<string, Buffer>): Translations {
  const languageFiles = [...files].filter(([name]) => /^locales\/[^/]+\.json/i.test(name));
  return new Map(languageFiles.map(([name, bytes]) => [languageOf(name), textsOf(name, bytes)]));
}

/** The files of an operator's languages. One that is also shipped keeps the shipped texts that it lacks. */
export function languagesLaidOver(shipped: Translations, own: Translations): [string, Buffer][] {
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

function textsOf(name: string, bytes: Buffer): Texts {
  const json = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (json.includes('\ufffd'))
    throw new OperatorError(`${name} has letters that cannot be read. Save it as UTF-8.`);
  const tree = checkJson(anyObject, json);
  if ('faults' in tree) throw new OperatorError(`${name}: ${tree.faults.join(' ')}`);
  return flattenTexts(tree.value);
}

export function faultsInLanguages(
  translations: Translations,
  { languages = [], table, tables }: Config,
): string[] {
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
