import { group, type Notes } from './note.ts';

export const SPEECH_NOTES: Notes = {
  ...group(
    'box',
    { note: 'The name of a betting circle. It opens sentences, as {{box}} or {{who}}.', limit: 22 },
    {
      left: 'On the left of the screen, in right-to-left languages too.',
      middle: 'In the middle of the screen.',
      right: 'On the right of the screen, in right-to-left languages too.',
    },
  ),
  ...group(
    'hand',
    { note: 'The name of a hand after a split. It opens sentences, as {{who}}.', limit: 26 },
    {
      first: 'The one that is played first.',
      second: 'The one that is played second.',
    },
  ),
  'card.name': { note: 'A card’s name for screen readers, from card.rank and card.suit.' },
  ...group(
    'card.rank',
    { note: 'The {{rank}} of card.name, as a word:' },
    {
      A: 'the ace.',
      2: 'the 2.',
      3: 'the 3.',
      4: 'the 4.',
      5: 'the 5.',
      6: 'the 6.',
      7: 'the 7.',
      8: 'the 8.',
      9: 'the 9.',
      T: 'the 10.',
      J: 'the jack.',
      Q: 'the queen.',
      K: 'the king.',
    },
  ),
  ...group(
    'card.suit',
    { note: 'The {{suit}} of card.name, in the form that it takes there:' },
    {
      S: '♠.',
      H: '♥.',
      D: '♦.',
      C: '♣.',
    },
  ),
  ...group(
    'controls',
    { note: 'A button’s name for screen readers.' },
    {
      undoInFull: 'The Undo button, and its tooltip. Include the word of action.undo, for voice control.',
      chip: { note: 'A chip to pick.', samples: { amount: '€5' } },
      box: 'A box with what is on it; "bet" is a noun. Also shown in the history.',
      lowerChips: 'The arrow to chips of less value.',
      higherChips: 'The arrow to chips of more value.',
      close: 'The cross that closes a dialog.',
    },
  ),
  ...group(
    'say',
    { note: 'Spoken by screen readers.' },
    {
      card: 'A card is dealt to a hand or to the dealer.',
      softTotal: 'The two totals of a hand with an ace. It becomes a {{total}}.',
      faceDown: 'The dealer’s hidden card is dealt.',
      outcome: 'A hand’s result, from the outcome keys.',
      offer: 'An offer to a box, from the offer keys.',
      insured: 'Insurance was taken.',
      noBlackjack: 'The dealer has checked the hidden card.',
      insuranceLost: 'The dealer has checked the hidden card, and a box was insured.',
      insurancePaid: 'The amount includes the insurance’s own stake.',
      turn: { note: 'Also shown on one line on phones. {{dealer}} is the dealer’s total.', limit: 60 },
      doubled: 'The amount is the hand’s new stake.',
      split: { note: 'A pair was split.', samples: { who: 'Left box' } },
      betsCleared: 'The player took back every chip.',
      shuffled: 'A round is over, and bets can be placed.',
    },
  ),
};
