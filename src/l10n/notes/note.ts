interface Note {
  /** Where the text shows, and what it means there. */
  readonly note: string;
  /** Only where room is short. */
  readonly limit?: number;
  /** Only where the usual sample of a placeholder would mislead. */
  readonly samples?: Readonly<Record<string, string>>;
}

/** By key. A plural's note is under its stem. */
export type Notes = Readonly<Record<string, Note>>;

/** A note, or just its words. */
type Written = Note | string;

export function limited(limit: number, note: string): Note {
  return { note, limit };
}

/** Notes for the keys under one prefix, each after the same opening words. */
export function group(prefix: string, opening: Written, members: Readonly<Record<string, Written>>): Notes {
  const noteOf = (written: Written): Note => (typeof written === 'string' ? { note: written } : written);
  return Object.fromEntries(
    Object.entries(members).map(([name, member]) => {
      const [shared, own] = [noteOf(opening), noteOf(member)];
      return [`${prefix}.${name}`, { ...shared, ...own, note: `${shared.note} ${own.note}` }];
    }),
  );
}

/** What each placeholder usually holds. */
export const SAMPLES: Readonly<Record<string, string>> = {
  action: 'Stand',
  amount: '€12.50',
  bet: 'Pairs',
  blackjack: '3 to 2',
  box: 'Left box',
  boxes: '3',
  card: 'queen of hearts',
  dealer: '10',
  draws: '16',
  even: '1 to 1',
  game: 'European Blackjack',
  generated: '5 March 2026, 14:30',
  hands: '4',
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
