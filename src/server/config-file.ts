import { readFile } from 'node:fs/promises';
import * as v from 'valibot';
import { checkJson } from '../validation/check.ts';
import { decodeText } from '../validation/decode.ts';
import { OperatorError, unusable } from './operator-error.ts';

/** An operator's JSON file, or with no file every default. */
export async function readConfigFile<Schema extends v.GenericSchema>(
  schema: Schema,
  file: string | undefined,
  encoding?: string,
): Promise<v.InferOutput<Schema>> {
  if (file === undefined) return v.parse(schema, {});
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new OperatorError(`Cannot read the configuration ${file}`, error);
  });
  const text = decodeText(bytes, encoding);
  const config = 'faults' in text ? text : checkJson(schema, text.value);
  if ('faults' in config) throw unusable(file, config.faults);
  return config.value;
}
