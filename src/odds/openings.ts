import type { Rules } from '../engine/rules.ts';
import { Analysis } from './analysis.ts';
import { chanceOf, unseenBeside, VALUES, without, type Unseen } from './unseen.ts';

/** One way that a round on one box can start. */
export interface Opening {
  readonly upCard: number;
  /** The lower card first. */
  readonly cards: readonly [number, number];
  readonly chance: number;
  readonly unseen: Unseen;
  /** Shared by all the openings with this up card, and keeps what it has worked out. */
  readonly analysis: Analysis;
}

export function openingsOf(rules: Rules): Opening[] {
  return VALUES.flatMap((upCard) => {
    const analysis = new Analysis(rules, upCard);
    const ofUpCard = chanceOf(unseenBeside([], rules.decks), upCard);
    const shoe = unseenBeside([upCard], rules.decks);
    return VALUES.flatMap((low) =>
      VALUES.filter((high) => high >= low).map((high): Opening => {
        const rest = without(shoe, low);
        const orders = low === high ? 1 : 2;
        const chance = ofUpCard * orders * chanceOf(shoe, low) * chanceOf(rest, high);
        return { upCard, cards: [low, high], chance, unseen: without(rest, high), analysis };
      }),
    );
  });
}
