// What a check of a server found: the breaches, and the situations that it covered.
import { OUTCOMES } from '../engine/payout.ts';
import { ACTIONS } from '../engine/rules.ts';

export const RULES = {
  schema: 'Replies follow the schemas',
  round: 'Rounds are dealt, played and paid by the rules',
  events: 'Events tell what happened in the round',
  balance: 'The balance falls by each stake and rises by each return',
  session: 'A session resumes where play stood',
  secrecy: 'No hidden card or secret shows before its round ends',
  repeat: 'A repeated command gets its first answer and changes nothing',
  revision: 'Each revision admits one command',
  refusal: 'A refusal has the right code and status, and changes nothing',
  shuffle: 'Each round is shuffled by a new secret, committed to before the bet',
  history: 'History holds the finished rounds as played, newest first',
  token: 'Only a good token is let in',
  cors: 'A page on another origin can call the server',
  health: 'The health route answers 200',
} as const;

export type Rule = keyof typeof RULES;

/** What a run may or may not meet, each under the name that it is noted by. */
const SITUATIONS: readonly (readonly [name: string, words: string])[] = [
  ...ACTIONS.map((action) => [action, `the action ${action}`] as const),
  ...OUTCOMES.map((outcome) => [outcome, `the outcome ${outcome}`] as const),
  ['insurance paid', 'insurance that pays'],
  ['soft 17', "a dealer's soft 17"],
  ['copies of deal', 'copies of a deal at once'],
  ['copies of act', 'copies of an action at once'],
  ['rivals of deal', 'several deals on one revision'],
  ['rivals of act', 'several actions on one revision'],
  ['refusals in play', 'refusals while a hand is played'],
  ['refusals in offer', 'refusals during an offer'],
  ['second page', 'a second page of history'],
  ['insufficient-funds', 'insufficient-funds (it takes a balance under three maximum bets)'],
];

export const NEVER_CHECKED =
  "idle sessions, abandoned and void rounds, rate limits, restarts, wallet failures, other players' " +
  'tokens, and whether the secrets are random';

export interface Breach {
  readonly rule: Rule;
  readonly message: string;
  readonly request: { readonly method: string; readonly path: string; readonly body?: string };
  readonly status: number;
}

/** Ends the check. */
export class CheckStopped extends Error {}

/** Follows a breach that leaves the account in a state that was not foreseen. Play starts afresh. */
export class AccountOutOfSync extends Error {}

export class Findings {
  readonly breaches: Breach[] = [];
  /** The situations that came up, by their names in `SITUATIONS`. */
  readonly met = new Set<string>();
  /** Fields that the protocol does not know, whose meaning cannot be judged. */
  readonly otherFields = new Set<string>();
  rounds = 0;
  requests = 0;
  /** Why the check ended early. */
  stopped: string | undefined;
}

export function notMet(met: ReadonlySet<string>): string[] {
  return SITUATIONS.filter(([name]) => !met.has(name)).map(([, words]) => words);
}
