// What a check of a server found: the breaches, and the situations that it covered.
import { OUTCOMES } from '../engine/payout.ts';
import {
  ACTIONS,
  boxesOf,
  DEFAULT_RULES,
  hasHoleCard,
  offersEvenMoney,
  splitHandsOf,
  type Rules,
} from '../engine/rules.ts';
import { paytablesOf } from '../engine/side-bets.ts';
import { chanceOfLine } from '../odds/side-bets.ts';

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
  limits: 'Session limits count each loss, and cannot be raised',
  token: 'Only a good token is let in',
  cors: 'A page on another origin can call the server',
  health: 'The health route answers 200',
} as const;

export type Rule = keyof typeof RULES;

type Situation = readonly [name: string, words: string];

/** What a run may or may not meet, each under the name that it is noted by. */
const SITUATIONS: readonly Situation[] = [
  ...ACTIONS.map((action) => [action, `the action ${action}`] as const),
  ...OUTCOMES.map((outcome) => [outcome, `the outcome ${outcome}`] as const),
  ['insurance paid', 'insurance that pays'],
  ['soft 17', "a dealer's soft 17"],
  ['resplit', 'a resplit'],
  ['resplit aces', 'a resplit of aces'],
  ['late blackjack', "a dealer's blackjack against a double or a split"],
  ['no even money', 'a blackjack that is offered insurance'],
  ['copies of deal', 'copies of a deal at once'],
  ['copies of act', 'copies of an action at once'],
  ['rivals of deal', 'several deals on one revision'],
  ['rivals of act', 'several actions on one revision'],
  ['refusals in play', 'refusals while a hand is played'],
  ['refusals in offer', 'refusals during an offer'],
  ['second page', 'a second page of history'],
  ['insufficient-funds', 'insufficient-funds (it takes a balance under the largest deal)'],
  ['limits unset', 'a deal with no session limits set (it takes an account with none in force)'],
  ['loss limit', 'a deal beyond the loss limit'],
];

export const NEVER_CHECKED =
  'other tables, idle sessions, the sitting, the time limit, abandoned and void rounds, rate limits, restarts, wallet failures, ' +
  "other players' tokens, and whether the secrets are random";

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
  /** Those of the table that was checked. */
  rules: Rules = DEFAULT_RULES;
  hasSessionLimits = false;
  rounds = 0;
  requests = 0;
  /** Why the check ended early. */
  stopped: string | undefined;
}

/** What could have come up under the table's rules, and did not. */
export function notMet({ met, rules, hasSessionLimits }: Findings): string[] {
  const isPossible: Record<string, boolean> = {
    surrender: rules.surrender === true,
    'accept-all': boxesOf(rules) > 1,
    'decline-all': boxesOf(rules) > 1,
    'even-money': offersEvenMoney(rules),
    'no even money': !offersEvenMoney(rules),
    resplit: splitHandsOf(rules) > 2,
    'resplit aces': rules.resplitAces === true,
    'late blackjack': !hasHoleCard(rules),
    'limits unset': hasSessionLimits,
    'loss limit': hasSessionLimits,
  };
  const sideBets = paytablesOf(rules).flatMap(({ kind, lines }) =>
    lines
      .filter(({ line }) => chanceOfLine(kind, line, rules.decks) > 0)
      .map(({ line }): Situation => [`${kind} ${line}`, `the ${kind} line ${line}`]),
  );
  return [...SITUATIONS, ...sideBets]
    .filter(([name]) => (isPossible[name] ?? true) && !met.has(name))
    .map(([, words]) => words);
}
