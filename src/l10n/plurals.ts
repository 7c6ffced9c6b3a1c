export type Form = Intl.LDMLPluralRule;

const FORMS: readonly Form[] = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** Enough to meet every rule for whole numbers. Zero is last, since it is the least typical of its form. */
const WHOLE_NUMBERS = [...Array.from({ length: 220 }, (_, index) => index + 1), 1000, 1e6, 2e6, 0];

/** A language's plural forms in CLDR's order, each with whole numbers that take it: none, if only fractions do. */
export function pluralsOf(language: string): Map<Form, number[]> {
  const rules = new Intl.PluralRules(language);
  const { pluralCategories } = rules.resolvedOptions();
  const plurals = new Map<Form, number[]>(
    FORMS.filter((form) => pluralCategories.includes(form)).map((form) => [form, []]),
  );
  for (const number of WHOLE_NUMBERS) plurals.get(rules.select(number))?.push(number);
  return plurals;
}

export function splitPlural(key: string): { stem: string; form: Form } | undefined {
  const form = FORMS.find((name) => key.endsWith(`_${name}`));
  return form && { stem: key.slice(0, -form.length - 1), form };
}
