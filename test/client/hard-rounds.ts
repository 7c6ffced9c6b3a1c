import { rulesOfTitle } from '../../src/config/titles.ts';

const round = (cards, actions, rules) => ({ cards, actions, rules });

/** Six split hands, of which the first has twelve cards and two are doubled; the dealer takes nine. */
export const SIX_HANDS = round(
  `2S 4H 9D 2C 2D 4D 9S 2H
   AS 6H AH AD AC 2C 2H 2S AS AH AD 3S TC
   7S 6H 9D TC
   KC 5S TH
   2S 2D 2H 2C AS AH 5C`,
  'split hit hit hit hit hit hit hit hit hit hit stand hit stand split double double split hit stand',
);

/** Twelve cards on a whole box, against twelve for the dealer. */
export const LONG_HANDS = round(
  `2S TH 9D AC 2D TD 9S AH
   2C 2H 2S 2D AS AH AD AC AS AH
   AD AS AH AC 6S AD AS AH AC AS`,
  'decline-all hit hit hit hit hit hit hit hit hit hit stand stand stand',
);

/** Insurance paid on every box. */
export const INSURED = round('9S 7D 8C AH 7D KC TH KS', 'accept-all');

const FOUR_HANDS = 'split split split stand stand stand';

/**
 * Five insured boxes of four hands, with no hole card so that the insurance stays. Each box wins both side
 * bets, and the last hand takes twelve cards.
 */
export const TWENTY_HANDS = round(
  `8S 8S 8S 8S 2S AS 8S 8S 8S 8S 2S
   8C 3H 8D 5C KD QS  8H 9H 8D TC JD 2S  8C AH 8D 7C QD 4S  8C 9D 8H TS KH 6S
   2H 2D 2C 9C KS 3D  2H 2C 2D 2H AD AC AS AH AD AC
   KH`,
  `accept-all ${`${FOUR_HANDS} stand `.repeat(4)}${FOUR_HANDS} ${'hit '.repeat(10)}stand`,
  rulesOfTitle('multihand', { decks: 8, splitHands: 4, holeCard: false }),
);
