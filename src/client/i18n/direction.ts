import { scriptOf } from './language.ts';

export type Direction = 'ltr' | 'rtl';

const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Thaa', 'Syrc', 'Nkoo', 'Adlm', 'Rohg'];

export function directionOf(language: string): Direction {
  return RIGHT_TO_LEFT_SCRIPTS.includes(scriptOf(language)) ? 'rtl' : 'ltr';
}

/** A total such as "7 / 17" keeps its order in any language. */
export function directionOfText(text: string): Direction {
  return /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? 'rtl' : 'ltr';
}

/** Keeps an amount or a ratio in its own order, whatever stands beside it. */
export function isolated(text: string): string {
  return `\u2068${text}\u2069`;
}
