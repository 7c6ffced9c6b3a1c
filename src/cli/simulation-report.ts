import type { Findings } from './simulation-run.ts';
import { counted, describeRules, figures, grouped, percent } from './wording.ts';

export function simulationReport(findings: Findings): string {
  const { rules, rounds, boxes, seed, threads, rtp, exactRtp, roundsPerSecond } = findings;
  const { standardError: error, standardDeviation: deviation } = findings;
  const outcomes = Object.entries(findings.outcomes);
  const hands = outcomes.reduce((sum, [, count]) => sum + count, 0);
  const distance = error ? `${(Math.abs(rtp - exactRtp) / error).toFixed(2)} standard errors away` : '';
  return [
    describeRules(rules),
    `${counted(rounds, 'round')} on ${counted(boxes, 'box', 'boxes')}, best play, seed ${seed}`,
    '',
    ...figures([
      ['Simulated return', percent(rtp), 'all that was returned over all that was staked'],
      ['Standard error', error === null ? 'unknown' : percent(error), ''],
      ['Exact return', percent(exactRtp), distance],
      ['Spread', deviation?.toFixed(4) ?? 'unknown', "standard deviation of a round, in one box's bets"],
    ]),
    '',
    `Outcomes of ${counted(hands, 'hand')}`,
    ...figures(outcomes.map(([outcome, count]) => [outcome, percent(count / hands), grouped(count)])),
    '',
    `${grouped(roundsPerSecond)} rounds a second on ${counted(threads, 'thread')}`,
  ]
    .map((line) => line.trimEnd())
    .join('\n');
}
