import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { createTranslator } from '../../src/client/i18n/translator.ts';
import { layoutFor } from '../../src/client/layout/layout.ts';
import { DEFAULT_RULES } from '../../src/engine/rules.ts';
import { SwitchesSchema } from '../../src/config/jurisdiction.ts';

export const TABLE = {
  rules: DEFAULT_RULES,
  currency: { code: 'EUR', decimals: 2 },
  limits: { min: 100, max: 50000 },
  chips: [50, 100, 500, 1000, 2500, 5000, 10000, 50000],
  settings: { speed: true, soundtrack: true, history: true, language: true },
  hint: true,
  jurisdiction: v.parse(SwitchesSchema, {}),
  brand: {},
  links: {},
  parentOrigins: [],
};

export const localeOf = (language) => JSON.parse(readFileSync(`locales/${language}.json`, 'utf8'));

export async function settingFor(width, height, language = 'en', stripParts = 0, rules = DEFAULT_RULES) {
  const translator = await createTranslator(language, localeOf(language), TABLE.currency);
  return { layout: layoutFor(width, height, stripParts, rules), translator, table: { ...TABLE, rules } };
}
