import { createInstance, type ResourceKey, type TFunction } from 'i18next';
import type english from '../../../locales/en.json';
import type { Table } from '../../protocol/replies.ts';
import { moneyFormats, type MoneyFormats } from './money.ts';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

/** Everything that the table says, in one language and one currency. */
export interface Words extends MoneyFormats {
  readonly language: string;
  readonly t: TFunction;
}

export async function createWords(
  language: string,
  translation: ResourceKey,
  currency: Table['currency'],
  terms: Record<string, string> = {},
): Promise<Words> {
  const i18next = createInstance();
  const t = await i18next.init({
    lng: language,
    fallbackLng: false,
    resources: { [language]: { translation: structuredClone(translation) } },
    returnEmptyString: false,
    // Text is only ever written as text, so escaping it would show the escapes. Nor may it call up other text.
    interpolation: { escapeValue: false, nestingPrefix: '\0' },
  });
  i18next.addResources(language, 'translation', terms);
  return { language, t, ...moneyFormats(language, currency) };
}
