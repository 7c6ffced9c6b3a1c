import { DIALOG_NOTES } from './dialogs.ts';
import { MESSAGE_NOTES } from './messages.ts';
import type { Notes } from './note.ts';
import { RULES_NOTES } from './rules.ts';
import { SAFETY_NOTES } from './safety.ts';
import { SPEECH_NOTES } from './speech.ts';
import { TABLE_NOTES } from './table.ts';

export const NOTES: Notes = {
  ...TABLE_NOTES,
  ...MESSAGE_NOTES,
  ...SPEECH_NOTES,
  ...DIALOG_NOTES,
  ...SAFETY_NOTES,
  ...RULES_NOTES,
};

/** What each placeholder usually holds. */
export const SAMPLES: Readonly<Record<string, string>> = {
  action: 'Stand',
  amount: '€12.50',
  blackjack: '3 to 2',
  box: 'Left box',
  boxes: '3',
  card: 'queen of hearts',
  dealer: '10',
  draws: '16',
  even: '1 to 1',
  generated: '5 March 2026, 14:30',
  high: '17',
  low: '7',
  max: '€500',
  min: '€1',
  odds: '3 to 2',
  offer: 'Insurance? It costs €5.00',
  outcome: 'Push',
  pays: '3',
  percent: '99.59%',
  period: '30 minutes',
  rank: 'queen',
  returned: '€25.00',
  staked: '€10.00',
  stands: '17',
  suit: 'hearts',
  time: '12:05',
  to: '2',
  total: '7 or 17',
  version: '1.2.0',
  what: 'Win',
  who: 'Left box, first hand',
};
