import { createInstance, type TFunction } from 'i18next';
import type english from '../../../locales/en.json';
import type { Table } from '../../config/table.ts';
import { bidiIsolate, directionOf } from '../../locale/language.ts';
import { flattenTexts } from '../../locale/texts.ts';
import { moneyFormats, type MoneyFormats } from './money.ts';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

/** Everything that the table says, in one language and one currency. */
export interface Translator extends MoneyFormats {
  readonly language: string;
  /** For `Intl`'s amounts and dates: the player's region, with the digits that are on the cards. */
  readonly locale: string;
  readonly t: TFunction;
}

export async function createTranslator(
  language: string,
  translation: object,
  currency: Table['currency'],
  terms: Record<string, string> = {},
  region = language,
): Promise<Translator> {
  const t = await createInstance().init({
    lng: language,
    fallbackLng: false,
    keySeparator: false,
    resources: { [language]: { translation: { ...flattenTexts(translation), ...terms } } },
    // Text is only ever written as text, so the escape has only direction to see to. Nor may it call up other text.
    interpolation: { escapeValue: directionOf(language) === 'rtl', escape: bidiIsolate, nestingPrefix: '\0' },
  });
  const locale = `${region}-u-nu-latn`;
  return { language, locale, t, ...moneyFormats(locale, currency) };
}
