import { group, type Notes } from './note.ts';

export const TABLE_NOTES: Notes = {
  ...group(
    'term',
    { note: 'The label of a meter under the table, shown in capitals. A noun:', limit: 10 },
    {
      balance: 'the money that the player has.',
      bet: 'all that is staked on the table now.',
      win: 'all that the last round returned, stakes included.',
    },
  ),
  ...group(
    'term',
    { note: 'Says in the bar, in capitals, which mode the game is in:', limit: 20 },
    {
      fun: 'with play money. Use the words that the market’s regulator expects.',
      real: 'with real money.',
    },
  ),
  ...group(
    'term',
    { note: 'A term that the rules page also lists beside the English.' },
    {
      box: 'One of the three circles on the felt where a bet is placed.',
      chips: 'The casino tokens that the player bets with.',
      dealer: 'The computer croupier. It is also the {{who}} of spoken sentences.',
      insurance: 'The side stake against a dealer’s blackjack. A heading, and a row in the history.',
      rules: { note: 'The rules page’s title, and the name of its button.', limit: 24 },
      settings: { note: 'The settings dialog’s title, and the name of its button.', limit: 24 },
      history: { note: 'The title of the list of past rounds, and its button in the settings.', limit: 24 },
      speed: 'The setting for how quickly cards and chips move.',
      soundtrack: 'The setting that chooses the background music.',
      mute: 'The button and the switch that turn all sound off.',
      cashier: 'The name of the button to the casino’s page for deposits and withdrawals.',
      exit: {
        note: 'The button that goes back to the casino, in the bar and in the reality check.',
        limit: 20,
      },
      hint: { note: 'The word under the button that shows the best move.', limit: 10 },
    },
  ),
  ...group(
    'action',
    { note: 'The word under a round button, as casinos in your market say it.', limit: 11 },
    {
      undo: 'Takes back the last chip.',
      clear: 'Takes back all bets.',
      deal: 'Starts the round: the cards are dealt.',
      accept: 'Accepts insurance or even money.',
      decline: 'Declines insurance or even money.',
      'accept-all': { note: 'Accepts the offer on every box.', limit: 13 },
      'decline-all': { note: 'Declines the offer on every box.', limit: 13 },
      hit: 'Takes another card.',
      stand: 'Takes no more cards.',
      double: 'Doubles the stake, for one last card.',
      split: 'Makes two hands of a pair.',
      'new-bet': { note: 'Clears the table after a round.', limit: 14 },
      rebet: 'Places the same bets again, and deals.',
      refill: { note: 'Restores the play money once it has run out.', limit: 16 },
    },
  ),
  ...group(
    'outcome',
    { note: 'A small tag on a hand, also spoken and shown in the history.', limit: 11 },
    {
      blackjack: 'An ace and a ten-value card. Also a heading of the rules page.',
      win: 'The hand beat the dealer’s.',
      push: 'A tie: the stake comes back.',
      lose: 'The dealer’s hand was higher.',
      bust: 'The hand went over 21. The dealer’s hand gets this tag too.',
      'even-money': { note: 'A blackjack took a sure 1 to 1. Also a heading of the rules page.', limit: 12 },
    },
  ),
  odds: {
    note: 'A payout ratio, on the felt and in the rules: {{pays}} is won for each {{to}} staked.',
    limit: 22,
  },
  ...group(
    'felt',
    { note: 'Printed along an arc on the felt.' },
    {
      blackjack: { note: 'The largest line, shown in capitals.', limit: 30 },
      insurance: { note: 'The lowest line, shown in capitals.', limit: 32, samples: { odds: '2 to 1' } },
      dealerStands: {
        note: 'The dealer takes cards up to and including 16, and stops on any 17.',
        limit: 64,
      },
      dealerHitsSoft: { note: 'The dealer also takes a card on a 17 in which an ace counts 11.', limit: 64 },
    },
  ),
  ...group(
    'felt',
    { note: 'On the small sign of the table’s limits, before an amount:', limit: 6 },
    {
      min: 'the least bet on a box.',
      max: 'the greatest bet on a box.',
    },
  ),
  'felt.invitation': { note: 'One line over the empty table, which says how to place a bet.', limit: 42 },
  'felt.preview': { note: 'A small tag which warns that the cards may be arranged, for testing.', limit: 16 },
  ...group(
    'offer',
    { note: 'On the plaque between Yes and No, when the dealer shows an ace.' },
    {
      insurance: { note: 'The question that offers insurance.', limit: 16 },
      insuranceCost: { note: 'The price, under the question. No full stop.', limit: 24 },
      evenMoney: { note: 'The question that offers a blackjack a sure 1 to 1.', limit: 16 },
      evenMoneyWin: { note: 'What accepting wins, under the question. No full stop.', limit: 32 },
    },
  ),
  ...group(
    'result',
    { note: 'The title of the plaque that ends a round.', limit: 22 },
    {
      won: 'More came back than was staked. The amount follows.',
      even: 'Exactly the stakes came back. It must not sound like a win.',
      part: 'Less came back than was staked. It must not sound like a win.',
      lost: 'Nothing came back.',
      void: 'The round was cancelled, and its stakes returned.',
    },
  ),
};
