import { Command } from 'commander';
import { ACE } from '../engine/cards.ts';
import type { Play, Rules } from '../engine/rules.ts';
import { chartOver, UP_CARDS, type Cell, type Row } from '../odds/chart.ts';
import { exactReturn, openingsOf, returnOver } from '../odds/return.ts';
import { rulesOption } from './options.ts';
import { describeRules, figureTable, percent, showsColour } from './output.ts';

/** The letter says all that the colour does. The numbers are ANSI backgrounds. */
const MARKS: Readonly<Record<Play, { letter: string; colour: number }>> = {
  hit: { letter: 'H', colour: 47 },
  stand: { letter: 'S', colour: 43 },
  double: { letter: 'D', colour: 42 },
  split: { letter: 'P', colour: 46 },
  surrender: { letter: 'R', colour: 45 },
};

const HEADINGS: Readonly<Record<Row['kind'], string>> = { hard: 'Hard', soft: 'Soft', pair: 'Pairs' };
const LABEL_WIDTH = 7;
const CELL_WIDTH = 4;

export function rtpCommand(): Command {
  return new Command('rtp')
    .description('compute the exact return to player, and print the best play')
    .addOption(rulesOption())
    .option('--json', 'print { rtp, houseEdge, averageStake } as fractions')
    .addHelpText('after', `\nExample:\n  blackjack-table rtp --rules '{"decks":8,"dealerHitsSoft17":true}'`)
    .action(({ rules, json }: { rules: Rules; json?: true }) => {
      console.log(json ? JSON.stringify(exactReturn(rules)) : rtpReport(rules, showsColour(process.stdout)));
    });
}

export function rtpReport(rules: Rules, coloured: boolean): string {
  const openings = [...openingsOf(rules)];
  const { rtp, houseEdge, averageStake } = returnOver(openings);
  const chart = chartOver(openings);
  const paint = (cell: Cell): string =>
    coloured ? `\x1b[30;${MARKS[cell.play].colour}m${markOf(cell)}\x1b[0m` : markOf(cell);
  return [
    describeRules(rules),
    'One box, best play, insurance and even money declined',
    '',
    ...figureTable([
      ['Return to player', percent(rtp), 'all that is returned over all that is staked'],
      ['House edge', percent(houseEdge), 'the mean loss over the opening bet alone'],
      ['Mean stake', averageStake.toFixed(6), 'opening bets, with doubles and splits'],
    ]),
    '',
    "Best play for the first two cards, by the dealer's up card",
    ...chart.flatMap((row, index) => [
      ...(row.kind === chart[index - 1]?.kind ? [] : ['', heading(row)]),
      labelOf(row).padEnd(LABEL_WIDTH) + row.cells.map(paint).join(''),
    ]),
    '',
    'H hit   S stand   P split   D double, or else hit   Ds double, or else stand',
    ...exceptions(chart),
  ]
    .map((line) => line.trimEnd())
    .join('\n');
}

function heading({ kind }: Row): string {
  return HEADINGS[kind].padEnd(LABEL_WIDTH) + UP_CARDS.map((card) => inCell(nameOf(card))).join('');
}

function labelOf({ kind, number }: Row): string {
  return kind === 'hard' ? String(number) : `${nameOf(kind === 'soft' ? ACE : number)}-${nameOf(number)}`;
}

function markOf({ play, otherwise, exceptions }: Cell): string {
  const orStand = play === 'double' && otherwise === 'stand';
  return inCell(MARKS[play].letter + (orStand ? 's' : '') + (exceptions.length > 0 ? '*' : ''));
}

function exceptions(chart: readonly Row[]): string[] {
  return chart
    .flatMap(({ cells }) => cells.flatMap((cell) => cell.exceptions))
    .map(
      ({ opening: { cards, upCard }, play }) =>
        `* but ${play} ${cards[1]}-${cards[0]} against ${nameOf(upCard)}`,
    );
}

function inCell(text: string): string {
  return ` ${text}`.padEnd(CELL_WIDTH);
}

function nameOf(value: number): string {
  return value === ACE ? 'A' : String(value);
}
