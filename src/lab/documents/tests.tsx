import type { VNode } from 'preact';
import type { Findings } from '../findings.ts';
import { SAMPLE_CLIENT_SEED } from '../samples.ts';
import { EVENNESS_FROM, FALSE_ALARM, SUSPECT_BELOW, type Measurement } from '../statistics.ts';
import { grouped, noted, Paragraphs, renderPage, Table } from './page.tsx';

export function testsPage(findings: Findings): string {
  const { suites } = findings;
  const statistical = suites
    .flatMap(({ results }) => results)
    .filter(({ measurements }) => measurements[0]).length;
  const once = (chance: number): string => grouped(Number((1 / chance).toPrecision(2)));
  return renderPage(
    findings,
    'Tests',
    <>
      <Paragraphs
        texts={[
          `The bytes and the shoes were drawn for this pack, through the functions that deal real rounds. Unless a test says otherwise, the client seed was always \`${SAMPLE_CLIENT_SEED}\`, so all the chance in them is the server’s.`,
          `Each statistic follows a chi-square distribution if the game is fair, and p is the chance of one at least as large. A p below 1 in ${once(SUSPECT_BELOW)} is suspect. With ${EVENNESS_FROM} or more degrees of freedom, so is one as close to 1, since the counts are then too even.`,
          `A suspect test is made once more on a second, independent sample, and fails if it is suspect again. Both results are shown. A fair game therefore fails one of these ${statistical} statistical tests about once in ${once(statistical * FALSE_ALARM)} packs at most. The checks that are marked exact involve no chance.`,
          'A few values of p below 0.05 are to be expected among so many. To apply levels of your own, use the values here or collect samples with `rng`.',
        ]}
      />
      {suites.map(({ title, sample, results }) => (
        <>
          <h2>{title}</h2>
          <p>{sample}.</p>
          <Table
            columns={['Test', 'χ²', 'Degrees of freedom', 'p', 'Result']}
            numbers={[1, 2, 3]}
            rows={results.map(({ name, method, measurements, passed }) => {
              const each = (text: (measurement: Measurement) => string): VNode[] =>
                measurements.map((measurement) => <div>{text(measurement)}</div>);
              return [
                noted(name, method),
                each(({ statistic }) => statistic.toFixed(2)),
                each(({ degreesOfFreedom }) => grouped(degreesOfFreedom)),
                measurements.length === 0 ? 'exact' : each(pValue),
                passed ? <span class="passed">passed</span> : <span class="failed">FAILED</span>,
              ];
            })}
          />
        </>
      ))}
    </>,
  );
}

function pValue({ p }: Measurement): string {
  if (p < 1e-15) return 'below 1e-15';
  if (p > 1 - SUSPECT_BELOW) return `above ${1 - SUSPECT_BELOW}`;
  return p < 0.0001 ? p.toExponential(1) : p.toFixed(p > 0.9999 ? 7 : 4);
}
