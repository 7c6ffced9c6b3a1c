import * as v from 'valibot';
import { ThemeSchema, type Links, type Theme } from '../../config/brand.ts';
import type { Card } from '../../engine/cards.ts';
import type { Mode } from '../../protocol/host.ts';
import { CardsSchema } from '../../protocol/record.ts';
import { check, lenientObject, mustBe, webAddress } from '../../validation/check.ts';
import { FatalError } from './fatal-error.ts';

export interface Launch {
  readonly mode: Mode;
  /** Empty if the address names none. */
  readonly lang: string;
  readonly currency?: string;
  readonly table?: string;
  readonly theme?: Theme;
  /** For play money only: a player can edit an address. */
  readonly links: Links;
  /** Empty unless the mode is real. */
  readonly token: string;
  /** The first round's first cards. Empty unless the mode is preview. */
  readonly cards: readonly Card[];
}

const LaunchSchema = lenientObject({
  mode: v.optional(v.picklist(['fun', 'preview', 'real'], mustBe('"fun", "real" or "preview"')), 'fun'),
  lang: v.optional(v.string(), ''),
  currency: v.optional(v.string()),
  table: v.optional(v.string()),
  theme: v.optional(ThemeSchema),
  // The message does not quote the value, which is a secret.
  token: v.pipe(
    v.string('is needed when mode is "real"'),
    v.regex(/^[!-~]*$/, 'must be printable ASCII with no spaces'),
  ),
  cards: CardsSchema,
});

export function readLaunch(query: string): Launch {
  const given = Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value !== ''));
  const cards = given.mode === 'preview' ? (given.cards?.toUpperCase().match(/[^,\s]+/g) ?? []) : [];
  const launch = check(LaunchSchema, { ...given, cards, token: given.mode === 'real' ? given.token : '' });
  if ('faults' in launch) throw new FatalError('address', launch.faults);
  return { ...launch.value, links: { ...linkIn(given, 'lobby'), ...linkIn(given, 'deposit') } };
}

/** A link of another kind costs only its button. */
function linkIn(given: Record<string, string>, name: 'lobby' | 'deposit'): Links {
  const url = given[`${name}Url`];
  if (url === undefined) return {};
  if (v.safeParse(webAddress, url).success) return { [name]: url };
  console.warn(`${name}Url is ignored: it is not an http or https address.`);
  return {};
}
