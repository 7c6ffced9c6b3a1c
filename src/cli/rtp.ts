import { Command } from 'commander';
import type { Play, Rules } from '../engine/rules.ts';
import { paytablesOf, type SideBetKind } from '../engine/side-bets.ts';
import { chartNotes, HEADINGS, labelOf, markOf, nameOf } from '../odds/chart-notation.ts';
import { chartOver, UP_CARDS, type Cell, type Row } from '../odds/chart.ts';
import { exactReturn, openingsOf, returnOver } from '../odds/return.ts';
import { sideBetReturn } from '../odds/side-bets.ts';
import { chosenRules, gameOption, rulesOption, type GameOptions } from './options.ts';
import { describeRules, figureTable, percent, showsColour, SIDE_BET_NAMES } from './output.ts';

/** The letter says all that the colour does. The numbers are ANSI backgrounds. */
const COLOURS: Readonly<Record<Play, number>> = { hit: 47, stand: 43, double: 42, split: 46, surrender: 45 };

const LABEL_WIDTH = 7;
const CELL_WIDTH = 4;

export function rtpCommand(): Command {
  return new Command('rtp')
    .description('compute the exact return to player, and print the best play')
    .addOption(gameOption())
    .addOption(rulesOption())
    .option('--json', 'print { rtp, houseEdge, averageStake } as fractions, and any sideBets')
    .addHelpText('after', `\nExample:\n  blackjack-table rtp --game european --rules '{"decks":8}'`)
    .action(async (options: GameOptions & { readonly json?: true }) => {
      const rules = await chosenRules(options);
      console.log(options.json ? rtpJson(rules) : rtpReport(rules, showsColour(process.stdout)));
    });
}

function rtpJson(rules: Rules): string {
  const sideBets = sideBetReturns(rules);
  return JSON.stringify({
    ...exactReturn(rules),
    ...(sideBets.length > 0 && { sideBets: Object.fromEntries(sideBets) }),
  });
}

function sideBetReturns(rules: Rules): [SideBetKind, number][] {
  return paytablesOf(rules).map((table) => [table.kind, sideBetReturn(table, rules.decks)]);
}

export function rtpReport(rules: Rules, coloured: boolean): string {
  const openings = [...openingsOf(rules)];
  const { rtp, houseEdge, averageStake } = returnOver(openings);
  const sideBets = sideBetReturns(rules).map(([kind, returned]) => [SIDE_BET_NAMES[kind], returned] as const);
  const chart = chartOver(openings);
  const paint = (cell: Cell): string =>
    coloured ? `\x1b[30;${COLOURS[cell.play]}m${inCell(markOf(cell))}\x1b[0m` : inCell(markOf(cell));
  return [
    describeRules(rules),
    'One box, best play, insurance and even money declined',
    '',
    ...figureTable([
      ['Return to player', percent(rtp), 'all that is returned over all that is staked'],
      ['House edge', percent(houseEdge), 'the mean loss over the opening bet alone'],
      ['Mean stake', averageStake.toFixed(6), 'opening bets, with doubles and splits'],
      ...sideBets.map(
        ([name, returned]) => [name, percent(returned), 'the return of this side bet alone'] as const,
      ),
    ]),
    ...[['The main game', rtp] as const, ...sideBets]
      .filter(([, returned]) => returned >= 1)
      .map(([name]) => `${name} returns 100% or more. Rules that favour the player are refused for a table.`),
    '',
    "Best play for the first two cards, by the dealer's up card",
    ...chart.flatMap((row, index) => [
      ...(row.kind === chart[index - 1]?.kind ? [] : ['', heading(row)]),
      labelOf(row).padEnd(LABEL_WIDTH) + row.cells.map(paint).join(''),
    ]),
    '',
    ...chartNotes(chart, rules),
  ]
    .map((line) => line.trimEnd())
    .join('\n');
}

function heading({ kind }: Row): string {
  return HEADINGS[kind].padEnd(LABEL_WIDTH) + UP_CARDS.map((card) => inCell(nameOf(card))).join('');
}

function inCell(text: string): string {
  return ` ${text}`.padEnd(CELL_WIDTH);
}
