import * as v from 'valibot';
import { anyObject, checkJson, languageTag } from '../protocol/check.ts';
import type { Config } from '../protocol/config.ts';
import { encodingOf } from '../protocol/encoding.ts';
import { textsIn, type Texts } from '../protocol/translation.ts';
import { OperatorError } from './operator-error.ts';

export type Translations = ReadonlyMap<string, Texts>;

/** Every language of a site. A file that would fail in a player's browser fails here instead. */
export function translationsIn(files: ReadonlyMap<string, Buffer>): Translations {
  const translations = new Map<string, Texts>();
  for (const [name, bytes] of files) {
    const language = /^locales\/([^/]+)\.json$/.exec(name)?.[1];
    if (language === undefined) continue;
    if (!v.is(languageTag, language) || Intl.getCanonicalLocales(language)[0] !== language) {
      throw new OperatorError(
        `${name} must be named by a language's standard code, as nl.json and pt-BR.json are.`,
      );
    }
    const tree = checkJson(anyObject, new TextDecoder(encodingOf(bytes)).decode(bytes));
    if ('faults' in tree) throw new OperatorError(`${name}: ${tree.faults.join(' ')}`);
    translations.set(language, textsIn(tree.value));
  }
  return translations;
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
