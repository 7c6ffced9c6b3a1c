import type { ComponentChildren, VNode } from 'preact';
import { exactDecimal, sideLimitsOf } from '../../config/currency.ts';
import { largestReturn } from '../../engine/bets.ts';
import { blackjackOdds, EVEN_ODDS, INSURANCE_ODDS, offersEvenMoney, type Odds } from '../../engine/rules.ts';
import { chartNotes, HEADINGS, labelOf, markOf, nameOf } from '../../odds/chart-notation.ts';
import { UP_CARDS } from '../../odds/chart.ts';
import type { Findings, Game } from '../findings.ts';
import type { Estimated, SideBetFigures } from '../game-figures.ts';
import { LINES, rulesInWords, SIDE_BET_CARDS, SIDE_BET_NAMES } from './game-rules.ts';
import { grouped, Items, noted, Paragraphs, percent, renderPage, Table } from './page.tsx';

interface GameProps {
  readonly game: Game;
}

export function gamePage(findings: Findings, game: Game): string {
  return renderPage(
    findings,
    `The game at ${game.name}`,
    <>
      <h2>Rules</h2>
      <ol>
        <Items texts={rulesInWords(game.rules)} />
      </ol>
      <Paytable game={game} />
      <Returns game={game} />
      {game.exact.sideBets.map((bet) => (
        <SideBet bet={bet} simulated={game.simulated.sideBets[bet.kind]} />
      ))}
      <Strategy game={game} />
      <Tables game={game} />
    </>,
  );
}

function Paytable({ game: { rules } }: GameProps): VNode {
  const paying = (name: string, { pays, to }: Odds): string[] => [
    name,
    `${pays} to ${to}`,
    String(1 + pays / to),
  ];
  return (
    <>
      <h2>Paytable</h2>
      <Table
        columns={['Outcome', 'Pays', 'Returned on a stake of 1']}
        numbers={[1, 2]}
        rows={[
          paying('Blackjack', blackjackOdds(rules)),
          paying('Win', EVEN_ODDS),
          ...(offersEvenMoney(rules) ? [paying('Even money', EVEN_ODDS)] : []),
          ['Push', 'the stake back', '1'],
          ...(rules.surrender ? [['Surrender', 'half the stake back', '0.5']] : []),
          ['Loss or bust', 'nothing', '0'],
          paying('Insurance, if the dealer has a blackjack', INSURANCE_ODDS),
        ]}
      />
    </>
  );
}

const FIGURE_COLUMNS = ['Figure', 'Value', 'How it is known'];

function exactRow(name: string, meaning: string, value: string): ComponentChildren[] {
  return [noted(name, meaning), value, 'exact'];
}

function simulatedRow(
  name: string,
  meaning: string,
  { value, standardError }: Estimated,
  format: (figure: number) => string,
): ComponentChildren[] {
  return [noted(name, meaning), `${format(value)} ± ${format(standardError)}`, 'simulated'];
}

function decimal(figure: number): string {
  return figure.toFixed(4);
}

function Returns({ game: { rules, exact, simulated } }: GameProps): VNode {
  const { rounds, seed, results } = simulated;
  const share = (count: number): Estimated => ({
    value: count / rounds,
    standardError: Math.sqrt((count * (1 - count / rounds)) / rounds ** 2),
  });
  const won = results.reduce((sum, result) => sum + (result.net > 0 ? result.rounds : 0), 0);
  const json = JSON.stringify(rules);
  return (
    <>
      <h2>Return and variance</h2>
      <Paragraphs
        texts={[
          'These are for one box with no side bet, with best play and every offer declined. The return is the same on any number of boxes. The variance of a round grows faster than their number, since they share a dealer.',
          `An exact figure is summed over every possible deal, with each drawn card taken out of the shoe, and has no error but that of floating point. A simulated figure comes from ${grouped(rounds)} rounds on the engine that deals real ones, and is followed by its standard error.`,
        ]}
      />
      <Table
        columns={FIGURE_COLUMNS}
        numbers={[1]}
        rows={[
          exactRow('Return to player', 'All that is returned over all that is staked.', percent(exact.rtp)),
          exactRow('House edge', 'The mean loss over the opening bet alone.', percent(exact.houseEdge)),
          exactRow('Mean stake', 'In opening bets, with doubles and splits.', exact.averageStake.toFixed(6)),
          exactRow('Blackjack', 'The chance that a box is dealt one.', percent(exact.chanceOfBlackjack)),
          exactRow('Return of insurance', 'For a player who always accepts it.', percent(exact.insuranceRtp)),
          simulatedRow('Return in simulation', 'A check of the exact return.', simulated.rtp, percent),
          simulatedRow('Variance', 'Of a round’s net result, in opening bets.', simulated.variance, decimal),
          simulatedRow('Standard deviation', 'Its square root.', simulated.standardDeviation, decimal),
          simulatedRow('Hit rate', 'Rounds that return more than was staked.', share(won), percent),
        ]}
      />
      <h3>Net results in the simulation</h3>
      <Table
        columns={['In opening bets', 'Rounds', 'Share', 'Standard error']}
        numbers={[0, 1, 2, 3]}
        rows={results.map(({ net, rounds: count }) => [
          net.toLocaleString('en', { signDisplay: 'exceptZero' }),
          grouped(count),
          percent(share(count).value),
          percent(share(count).standardError),
        ])}
      />
      <p>
        The simulation uses a fast generator with a fixed seed, so that it can be repeated. It tests the
        rules, and not the generator of real play. These give the returns and the standard deviation again,
        and <code>--boxes</code> simulates more boxes:
      </p>
      <pre>
        {`blackjack-table rtp --rules '${json}'\nblackjack-table simulate --rounds ${rounds} --seed ${seed} --rules '${json}'`}
      </pre>
    </>
  );
}

function SideBet({
  bet,
  simulated,
}: {
  readonly bet: SideBetFigures;
  readonly simulated?: Estimated;
}): VNode {
  const { kind, deals, lines, rtp, hitRate, variance } = bet;
  const lost = lines.reduce((left, { ways }) => left - ways, deals);
  return (
    <>
      <h2>Side bet: {SIDE_BET_NAMES[kind]}</h2>
      <p>{SIDE_BET_CARDS[kind]}</p>
      <Table
        columns={['Line', 'Pays', 'Deals', 'Chance', 'Part of the return']}
        numbers={[1, 2, 3, 4]}
        rows={[
          ...lines.map(({ line, odds, ways }) => [
            noted(...LINES[line]),
            `${odds} to 1`,
            grouped(ways),
            percent(ways / deals),
            percent((ways * (odds + 1)) / deals),
          ]),
          ['None of these', 'nothing', grouped(lost), percent(lost / deals), percent(0)],
          ['All', '', grouped(deals), percent(1), percent(rtp)],
        ]}
      />
      <Table
        columns={FIGURE_COLUMNS}
        numbers={[1]}
        rows={[
          exactRow('Return to player', 'No choice changes it.', percent(rtp)),
          exactRow('Hit rate', 'The chance of any line.', percent(hitRate)),
          exactRow('Variance', 'Of the net result, in stakes.', decimal(variance)),
          exactRow('Standard deviation', 'Its square root.', decimal(Math.sqrt(variance))),
          ...(simulated
            ? [simulatedRow('Return in simulation', 'In the same rounds.', simulated, percent)]
            : []),
        ]}
      />
    </>
  );
}

function Strategy({ game: { chart, rules } }: GameProps): VNode {
  return (
    <>
      <h2>Strategy</h2>
      <p>
        The best play for a box’s first two cards, by the dealer’s up card. The exact return also assumes the
        best play at each later decision, given all the cards of that hand. A player who uses the cards of
        other hands too does slightly better.
      </p>
      <div class="charts">
        {Object.entries(HEADINGS).map(([kind, heading]) => (
          <table>
            <thead>
              <tr>
                {[heading, ...UP_CARDS.map(nameOf)].map((name) => (
                  <th scope="col">{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {chart
                .filter((row) => row.kind === kind)
                .map((row) => (
                  <tr>
                    <th scope="row">{labelOf(row)}</th>
                    {row.cells.map((cell) => (
                      <td class={cell.play}>{markOf(cell)}</td>
                    ))}
                  </tr>
                ))}
            </tbody>
          </table>
        ))}
      </div>
      <pre>{chartNotes(chart, rules).join('\n')}</pre>
    </>
  );
}

function Tables({ game: { tables, rules } }: GameProps): VNode {
  return (
    <>
      <h2>Tables with these rules</h2>
      {tables.map(([name, table]) => {
        const { profile, ...switches } = table.jurisdiction;
        const set = Object.entries(switches).flatMap(([key, value]) =>
          value ? [value === true ? key : `${key} ${JSON.stringify(value)}`] : [],
        );
        return (
          <>
            <h3>{table.name ? `${name}, shown as “${table.name}”` : name}</h3>
            <Table
              rows={[
                ['Title', table.game ?? 'classic'],
                [
                  'Jurisdiction’s switches',
                  noted(set.join(', ') || 'none', profile && `From the profile ${profile}.`),
                ],
                ['Hint for real money', table.hint ? 'on' : 'off'],
                ['Hours until a round is played out', table.periods.unfinishedHours],
              ]}
            />
            <Table
              columns={['Currency', 'Main bet', 'Side bet', 'No round returns more than']}
              numbers={[1, 2, 3]}
              rows={Object.entries(table.currencies).map(([code, currency]) => {
                const money = (amount: number): string => exactDecimal(amount, currency.decimals);
                const side = sideLimitsOf(currency);
                return [
                  code,
                  `${money(currency.min)} to ${money(currency.max)}`,
                  rules.sideBets ? `${money(side.min)} to ${money(side.max)}` : 'none',
                  money(largestReturn(rules, currency.max, side.max)),
                ];
              })}
            />
          </>
        );
      })}
    </>
  );
}
