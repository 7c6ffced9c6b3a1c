import * as v from 'valibot';
import { mustBe } from '../validation/check.ts';

/** The part of CSP's syntax that names origins, so that one list serves the header and the page's own check. */
const PATTERN = /^(https?):\/\/(\*\.)?([a-z\d-]+(?:\.[a-z\d-]+)*)(?::(\d{1,5}|\*))?$/;

const origin = mustBe(
  'an origin in lower case with no path, such as "https://casino.example" or "https://*.casino.example"',
);

/** "*" is any origin, for an aggregator whose casinos are not known beforehand. */
export const OriginsSchema = v.array(
  v.pipe(v.string(origin), v.regex(new RegExp(`^\\*$|${PATTERN.source}`), origin)),
  mustBe('a list of origins'),
);

export function matchesOrigin(origin: string, patterns: readonly string[]): boolean {
  if (patterns.includes('*')) return true;
  const given = partsOf(origin);
  return patterns
    .map(partsOf)
    .some(
      (allowed) =>
        given &&
        allowed?.scheme === given.scheme &&
        (allowed.subdomains ? given.host.endsWith(`.${allowed.host}`) : given.host === allowed.host) &&
        (allowed.port === '*' || allowed.port === given.port),
    );
}

function partsOf(
  text: string,
): { scheme: string; subdomains: boolean; host: string; port: string } | undefined {
  const [, scheme, star, host, port] = PATTERN.exec(text) ?? [];
  if (!scheme || !host) return undefined;
  return { scheme, subdomains: star !== undefined, host, port: port ?? (scheme === 'https' ? '443' : '80') };
}
