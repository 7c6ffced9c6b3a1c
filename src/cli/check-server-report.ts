import { printable } from './terminal.ts';
import { counted } from './wording.ts';
import { notMet, OUT_OF_REACH } from '../conformance/coverage.ts';
import { RULES, type Breach, type Findings } from '../conformance/findings.ts';

const SHOWN_FOR_A_RULE = 10;
const FIELDS_NAMED = 20;

export function reportOn(findings: Findings, token: string): string {
  const { breaches, rounds, requests, stopped } = findings;
  const verdict = breaches.length === 0 ? 'No breach' : counted(breaches.length, 'breach', 'breaches');
  const paragraphs = [
    ...Object.entries(RULES).map(([rule, words]) =>
      breachesOf(
        `BREACH (${rule}): ${words}`,
        breaches.filter((breach) => breach.rule === rule),
      ),
    ),
    rounds > 0 ? limitsOf(findings) : [],
    [
      `${verdict} found in ${counted(rounds, 'round')} and ${counted(requests, 'request')}.`,
      ...(stopped === undefined ? [] : [`The check did not finish. ${stopped}`]),
    ],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => printable(line.replaceAll(token, 'TOKEN'))).join('\n'))
    .join('\n\n');
}

/** A fault that shows again and again is told once, with the first request that showed it. */
function breachesOf(heading: string, breaches: readonly Breach[]): string[] {
  if (breaches.length === 0) return [];
  const alike = new Map<string, { first: Breach; times: number }>();
  for (const breach of breaches) {
    const { first = breach, times = 0 } = alike.get(breach.message) ?? {};
    alike.set(breach.message, { first, times: times + 1 });
  }
  const lines = [...alike.values()].slice(0, SHOWN_FOR_A_RULE).flatMap(({ first, times }) => {
    const { method, path, body } = first.request;
    return [
      `  ${first.message}${times > 1 ? ` (${times} times)` : ''}`,
      `    ${method} ${path}${body === undefined ? '' : ` ${body}`} -> ${first.status}`,
    ];
  });
  const more = alike.size - SHOWN_FOR_A_RULE;
  return [heading, ...lines, ...(more > 0 ? [`  And ${more} more.`] : [])];
}

function limitsOf({ met, otherFields }: Findings): string[] {
  const missed = notMet(met);
  const fields = [...otherFields].slice(0, FIELDS_NAMED);
  return [
    'Not checked:',
    ...(missed.length > 0 ? [`  Did not come up: ${missed.join(', ')}.`] : []),
    ...(fields.length > 0
      ? [`  Unknown fields, searched only for cards and secrets: ${fields.join(', ')}.`]
      : []),
    `  Beyond this check: ${OUT_OF_REACH}.`,
  ];
}
