import * as v from 'valibot';

/** Far more than any input needs, and far less than would overflow the stack of whatever walks it. */
const MAX_NESTING = 64;

export type Checked<Value> = { readonly value: Value } | { readonly faults: readonly string[] };

/** Checks outside input. Each fault names its field and says what would be right. */
export function check<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
): Checked<v.InferOutput<Schema>> {
  const result = v.safeParse(schema, input, { abortPipeEarly: true, message: defaultMessage });
  return result.success ? { value: result.output } : { faults: result.issues.map(describe) };
}

export function checkJson<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
): Checked<v.InferOutput<Schema>> {
  let input: unknown;
  try {
    input = JSON.parse(text);
  } catch (error) {
    return { faults: [`This is not valid JSON: ${(error as SyntaxError).message}.`] };
  }
  return isDeeperThan(MAX_NESTING, input)
    ? { faults: [`This JSON is nested more than ${MAX_NESTING} levels deep.`] }
    : check(schema, input);
}

/** JSON.parse keeps the last of two equal keys in silence, so a table that is pasted twice would lose its first half. */
export function checkConfigJson<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
): Checked<v.InferOutput<Schema>> {
  const checked = checkJson(schema, text);
  const repeated = 'value' in checked && repeatedKey(text);
  return repeated ? { faults: [`${repeated} is given twice. Keep one, or join them.`] } : checked;
}

/** In valid JSON only, which needs no parser. One would cost every player some kilobytes. */
function repeatedKey(json: string): string | undefined {
  const keysOfOpenObjects: string[][] = [];
  for (const [token, quoted = '', colon] of json.matchAll(/[{}]|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g)) {
    if (token === '{') keysOfOpenObjects.push([]);
    if (token === '}') keysOfOpenObjects.pop();
    const keys = keysOfOpenObjects.at(-1);
    if (!colon || !keys) continue;
    const key = JSON.parse(quoted) as string;
    const isRepeat = keys.includes(key);
    keys.push(key);
    if (isRepeat) return keysOfOpenObjects.map((open) => open.at(-1)).join('.');
  }
  return undefined;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

/** For a schema with no message of its own. */
function defaultMessage(issue: v.BaseIssue<unknown>): string {
  return issue.input === undefined ? 'is missing' : mustBe(issue.expected ?? `a valid ${issue.type}`)(issue);
}

function describe(issue: v.BaseIssue<unknown>): string {
  const path = (issue.path ?? [])
    .map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/^\./, '');
  return `${path || 'The top level'} ${issue.message}.`;
}

/** A message for a value of the wrong kind, which quotes the value. */
export function mustBe(what: string): (issue: v.BaseIssue<unknown>) => string {
  return ({ input }) => {
    const given = input === undefined ? 'nothing' : JSON.stringify(input);
    return `must be ${what}, not ${given.length > 40 ? `${given.slice(0, 40)}…` : given}`;
  };
}

/** Valibot takes a list for an object, and an empty one would pass as all defaults. */
export const anyObject = v.custom<Record<string, unknown>>(
  (input) => typeof input === 'object' && input !== null && !Array.isArray(input),
  mustBe('an object'),
);

type Fields<Entries extends v.ObjectEntries> = v.GenericSchema<
  unknown,
  v.InferOutput<v.ObjectSchema<Entries, undefined>>
>;

/** An object that refuses other fields: a misspelt rule or limit must not fall back to its default. */
export function strictObject<Entries extends v.ObjectEntries>(entries: Entries): Fields<Entries> {
  const unknownField = `is not a known field. Use one of: ${Object.keys(entries).join(', ')}`;
  return v.pipe(
    anyObject,
    v.strictObject(entries, ({ expected }) => (expected === 'never' ? unknownField : 'is missing')),
  );
}

/** An object whose other fields are dropped. */
export function lenientObject<Entries extends v.ObjectEntries>(entries: Entries): Fields<Entries> {
  return v.pipe(anyObject, v.object(entries, 'is missing'));
}

export function wholeNumber(min: number, max: number, what = 'a whole number'): v.GenericSchema<number> {
  const message = mustBe(`${what} from ${min} to ${max}`);
  return v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, message));
}

export function numberUpTo(max: number): v.GenericSchema<number> {
  const message = mustBe(`a number from 0 to ${max}`);
  return v.pipe(v.number(message), v.minValue(0, message), v.maxValue(max, message));
}

export function oneOf<const Option extends string>(options: readonly Option[]): v.GenericSchema<Option> {
  return v.picklist(options, mustBe(`one of ${options.map((option) => `"${option}"`).join(', ')}`));
}

export const flag = v.boolean(mustBe('true or false'));

const link = mustBe('a full address that starts with https:// or http://');
export const webAddress = v.pipe(v.string(link), v.regex(/^https?:\/\//i, link), v.url(link));

/** Checks one field against the others, once each is right by itself. */
export function crossCheck<Value>(
  field: string,
  fault: (value: Value) => string | false,
): v.RawCheckAction<Value & Record<string, unknown>> {
  return v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed || dataset.issues) return;
    const input = dataset.value;
    const message = fault(input);
    if (message === false) return;
    addIssue({
      message,
      path: [{ type: 'object', origin: 'value', input, key: field, value: input[field] }],
    });
  });
}

/** Money, in minor units. */
export const amount = wholeNumber(0, Number.MAX_SAFE_INTEGER);

/** Any id that PostgreSQL takes, whatever its version. It fails a statement that compares an id with other text. */
export function isUuid(text: string): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
}
