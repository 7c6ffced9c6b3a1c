import { ACTIONS } from '../../engine/rules.ts';
import { group, limited, type Notes } from './note.ts';

const EVEN = { odds: '1 to 1' };
const BETTING = ['undo', 'clear', 'deal', 'new-bet', 'rebet', 'refill'];
const TERMS = ['mute', 'rules', 'settings', 'hint', 'exit', 'cashier'];

export const RULES_NOTES: Notes = {
  ...group('rules', 'A heading of the rules page, over', {
    'game.title': 'the basic rules.',
    'splitting.title': 'the rules for making two hands of a pair.',
    'doubling.title': 'the rules for doubling a stake.',
    'controls.title': 'the list of buttons.',
    'malfunction.title': 'what happens after a technical fault.',
    'glossary.title': 'a table of the English terms beside yours.',
    'return.title': 'the RTP. Use the term that the market’s regulator uses.',
    'sessions.title': 'what happens when a player leaves.',
    'fairness.title': 'the provably fair shuffle.',
  }),
  ...group('rules', 'On the rules page, which binds the operator: keep the meaning exact.', {
    'game.aim': 'The opening paragraph.',
    'game.shoe': 'The shoe is the box that cards are dealt from. A table has 2 to 8 decks.',
    'game.values': 'What cards count. "Soft" must match felt.dealerHitsSoft.',
    'game.bets': 'The table’s limits.',
    'game.pace': { note: 'The period comes with its unit, uninflected.', samples: { period: '5 seconds' } },
    'game.deal': 'The right is the right of the screen, in every language.',
    'game.play': 'Surrender is giving up a hand for half its stake, which this game lacks.',
    'game.dealerStands': '"Draws to 16" includes 16.',
    'game.dealerHitsSoft':
      'Shown instead where the dealer draws on a soft 17. A hard hand has no ace that counts 11.',
    'game.settle': { note: 'Name the Win meter as in term.win.', samples: EVEN },
    'blackjack.pays': 'What a blackjack is, and what it pays.',
    'blackjack.peek': 'The dealer looks at the hidden card.',
    insurance: { note: 'The section on insurance.', samples: { odds: '2 to 1' } },
    evenMoney: 'Use the term of outcome.even-money. Both placeholders are payout ratios.',
    'splitting.how': 'When a hand may be split.',
    'splitting.aces': { note: 'A plain 21 is one that is not a blackjack.', samples: EVEN },
    'doubling.how': 'When a stake may be doubled.',
    'doubling.afterSplit': 'Shown where the table allows it.',
    'doubling.notAfterSplit': 'Shown where the table forbids it.',
    'controls.keyboard': 'Name the keys as your keyboards do.',
    'settings.language': 'Name the setting as in settings.language.',
    'settings.speed': 'Name the setting as in term.speed.',
    'settings.soundtrack': 'Name the setting as in term.soundtrack.',
    'settings.sound': 'The other settings.',
    'settings.hidden': 'The operator is the casino.',
    'settings.history': 'Name the list as in term.history.',
    'malfunction.voids': 'A legal formula. "Pays" is a noun: payouts.',
    'return.figure': 'The percentage comes with its sign.',
    'return.definition': 'How the RTP is measured.',
    'sessions.fun': 'Shown with play money. Name the mode as in term.fun.',
    'sessions.resume': 'Shown with real money.',
    'sessions.unfinished': {
      note: 'The period comes with its unit, uninflected.',
      samples: { period: '24 hours' },
    },
    'sessions.idle': 'The period comes with its unit, uninflected.',
    'sessions.terms': 'The text of a link to the casino’s terms.',
    'fairness.how': 'The fingerprint is a hash. Use the words of history.serverSeed and history.clientSeed.',
    version: 'The last line, with a date and a time.',
  }),
  ...group('rules.controls', 'In the rules page’s list of controls, it explains', {
    chips: 'the row of chips.',
    box: 'a betting circle.',
    ...Object.fromEntries([...ACTIONS, ...BETTING].map((name) => [name, `action.${name}.`])),
    ...Object.fromEntries(TERMS.map((name) => [name, `term.${name}.`])),
    accept: 'action.accept. The lit box is the highlighted one.',
    decline: 'action.decline. The lit box is the highlighted one.',
  }),
  ...group('rules.glossary', limited(16, 'A column’s heading in the rules page’s table of terms:'), {
    english: 'the name of the English language.',
    translation: 'the name of your own language, in place of the word "Translation".',
  }),
};
