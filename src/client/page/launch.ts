import * as v from 'valibot';
import type { Card } from '../../engine/cards.ts';
import { check, fields, mustBe } from '../../protocol/check.ts';
import { CardsSchema } from '../../protocol/record.ts';
import { Fault } from './fault.ts';

export interface Launch {
  readonly mode: 'fun' | 'preview';
  readonly currency?: string;
  /** The first round's first cards. Empty unless the mode is preview. */
  readonly cards: readonly Card[];
}

const LaunchSchema = fields({
  mode: v.optional(v.picklist(['fun', 'preview'], mustBe('"fun" or "preview"')), 'fun'),
  currency: v.optional(v.string()),
  cards: CardsSchema,
});

export function readLaunch(query: string): Launch {
  const given = Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value !== ''));
  const cards = given.mode === 'preview' ? (given.cards?.toUpperCase().match(/[^,\s]+/g) ?? []) : [];
  const launch = check(LaunchSchema, { ...given, cards });
  if ('faults' in launch) throw new Fault('address', launch.faults);
  return launch.value;
}
