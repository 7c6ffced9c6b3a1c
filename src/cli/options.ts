import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_RULES, type Rules } from '../engine/rules.ts';
import { checkJson } from '../validation/check.ts';
import { RulesSchema } from '../config/rules.ts';

export function rulesOption(): Option {
  return new Option('--rules <json>', 'the rules that differ from the default')
    .default(DEFAULT_RULES)
    .argParser((text): Rules => {
      const rules = checkJson(RulesSchema, text);
      if ('faults' in rules) throw new InvalidArgumentError(rules.faults.join(' '));
      return rules.value;
    });
}

/** Reads digits, or a power of ten such as 5e8. */
export function wholeNumberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = /^\d+((\.\d+)?e\d+)?$/i.test(text) ? Number(text) : NaN;
    if (Number.isInteger(number) && number >= min && number <= max) return number;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function filesOption(): Option {
  return new Option('--files <dir>', 'a folder of your own files, such as a logo, to lay over the site');
}

export function notBlank(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be blank.');
  return text;
}

export function uuid(text: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError('It must be a UUID, as the list prints it.');
}
