import * as v from 'valibot';
import type { Card } from '../../engine/cards.ts';
import { check, fields, mustBe } from '../../protocol/check.ts';
import { CardsSchema } from '../../protocol/record.ts';
import { Fault } from './fault.ts';

export type Mode = 'fun' | 'preview' | 'real';

export interface Launch {
  readonly mode: Mode;
  readonly currency?: string;
  /** Empty unless the mode is real. */
  readonly token: string;
  /** The first round's first cards. Empty unless the mode is preview. */
  readonly cards: readonly Card[];
}

const LaunchSchema = fields({
  mode: v.optional(v.picklist(['fun', 'preview', 'real'], mustBe('"fun", "real" or "preview"')), 'fun'),
  currency: v.optional(v.string()),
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
  if ('faults' in launch) throw new Fault('address', launch.faults);
  return launch.value;
}
