import { InvalidArgumentError, Option } from 'commander';
import { rulesOfTitle, TITLE_NAMES, type Title } from '../config/titles.ts';
import { contradictionIn, shortRules, type Rules } from '../engine/rules.ts';
import { OperatorError } from '../server/operator-error.ts';
import { isUuid } from '../validation/check.ts';

export interface GameOptions {
  readonly game: Title;
  readonly rules?: string;
}

export function gameOption(): Option {
  return new Option('--game <name>', 'the title whose rules to start from')
    .choices(TITLE_NAMES)
    .default('classic');
}

export function rulesOption(): Option {
  return new Option('--rules <json>', "the rules that differ from the title's");
}

/** The schemas are loaded only for `--rules`, so that `rtp` starts sooner without it. */
export async function chosenRules({ game, rules: text }: GameOptions): Promise<Rules> {
  if (text === undefined) return rulesOfTitle(game);
  const { PartialRulesSchema } = await import('../config/rules.ts');
  const { checkJson } = await import('../validation/check.ts');
  const refusal = (fault: string): OperatorError =>
    new OperatorError(`error: option '--rules <json>' argument '${text}' is invalid. ${fault}`);
  const overrides = checkJson(PartialRulesSchema, text);
  if ('faults' in overrides) throw refusal(overrides.faults.join(' '));
  const rules = shortRules(rulesOfTitle(game, overrides.value));
  const contradiction = contradictionIn(rules);
  if (contradiction) throw refusal(`The rules contradict each other: ${contradiction}.`);
  return rules;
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
  if (isUuid(text)) return text.toLowerCase();
  throw new InvalidArgumentError('It must be a UUID, as the list prints it.');
}
