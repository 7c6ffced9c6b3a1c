import type { Transform } from 'node:stream';
import { stringify } from 'csv-stringify';
import { rulesKey } from '../../engine/rules.ts';
import type { ExportedRound } from './export.ts';

const COLUMNS = [
  ...[
    'id',
    'wallet',
    'operator',
    'player',
    'currency',
    'table',
    'startedAt',
    'finishedAt',
    'phase',
    'endedBy',
  ],
  ...['staked', 'returned', 'balanceBefore', 'balanceAfter', 'rules', 'bets', 'cards', 'actions'],
  ...['commitment', 'serverSeed', 'clientSeed', 'voidReason'],
];

// Where the list separator is a semicolon, a spreadsheet starts a cell there whatever the quotes say.
const FORMULA_START = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** Takes the rows of `csvRow`. A player chooses their own seed, so no text may be read as a formula. */
export function csvWriter(): Transform {
  return stringify({
    header: true,
    columns: COLUMNS,
    record_delimiter: 'windows',
    quoted_match: /[;\t\r\n]/,
    cast: { string: (text) => text.replace(FORMULA_START, "$1'") },
  });
}

export function csvRow({ rules, bets, cards, actions, proof, ...round }: ExportedRound): object {
  const record = {
    rules: rulesKey(rules),
    bets: bets.join(' '),
    cards: cards.join(' '),
    actions: actions.join(' '),
  };
  return { ...round, ...record, ...proof };
}
