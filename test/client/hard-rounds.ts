const round = (cards, actions) => ({ cards, actions });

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
