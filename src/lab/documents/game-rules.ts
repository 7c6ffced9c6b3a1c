// One game's rules as a specification, in the order in which the engine applies them.
import { betUnit } from '../../engine/bets.ts';
import { DECK } from '../../engine/cards.ts';
import { DOUBLE_RANGES, fullRules, offersEvenMoney, type Rules } from '../../engine/rules.ts';
import type { SideBetKind, SideBetLine } from '../../engine/side-bets.ts';

export const SIDE_BET_NAMES: Readonly<Record<SideBetKind, string>> = { pairs: 'Pairs', poker: 'Poker hand' };

export const SIDE_BET_CARDS: Readonly<Record<SideBetKind, string>> = {
  pairs:
    'The box’s first two cards decide it. Whatever the first is, each other card of the shoe is one deal.',
  poker:
    'The box’s first two cards and the dealer’s up card decide it. Each set of three cards of the shoe is one deal.',
};

export const LINES: Readonly<Record<SideBetLine, readonly [name: string, cards: string]>> = {
  suited: ['Suited pair', 'The same rank and suit.'],
  coloured: ['Coloured pair', 'The same rank and colour.'],
  mixed: ['Mixed pair', 'The same rank.'],
  suitedTrips: ['Suited three of a kind', 'The same rank and suit.'],
  straightFlush: ['Straight flush', 'A straight in one suit.'],
  trips: ['Three of a kind', 'The same rank.'],
  straight: ['Straight', 'In sequence. A-2-3 and Q-K-A count, and K-A-2 does not.'],
  flush: ['Flush', 'The same suit.'],
};

export function rulesInWords(given: Rules): (string | false)[] {
  const rules = fullRules(given);
  const { decks, boxes, holeCard, splitHands, doubleOn } = rules;
  const { low, high } = DOUBLE_RANGES[doubleOn];
  return [
    `The shoe holds ${decks === 1 ? 'one deck' : `${decks} decks`}, which is ${decks * DECK.length} cards with no jokers. All of it is shuffled for every round, and no card is cut or burned.`,
    'Cards from 2 to 10 count their number, and court cards 10. An ace counts 11 unless that busts the hand, and otherwise 1. An ace and a ten-value card as a box’s first two cards are a blackjack.',
    `One player bets on ${boxes === 1 ? 'one box' : `up to ${boxes} boxes`}. A main bet is a multiple of ${betUnit(rules)} minor units, so no payout is ever rounded.`,
    `The cards are drawn in this order: one to each box with a bet, the dealer’s up card, ${holeCard ? 'a second to each box, and the dealer’s hidden card' : 'and a second to each box. The dealer has no hidden card'}.`,
    given.sideBets !== undefined &&
      'A side bet needs a main bet on its box. The deal decides it, only its best line pays, and it is paid when the round ends.',
    offersEvenMoney(rules)
      ? 'Against an ace, a blackjack is offered even money, and any other hand is offered insurance for half its bet.'
      : 'Against an ace, every hand is offered insurance for half its bet. Even money is not offered.',
    holeCard
      ? 'The dealer peeks under a ten-value card, and under an ace after the offers. A dealer’s blackjack ends the round there.'
      : 'There is no peek. A dealer’s blackjack beats every hand but a blackjack, and takes doubles and splits too.',
    'The player hits or stands on each hand in turn. A total of 21 stands by itself, and a hand over 21 is bust and loses.',
    `${doubleOn === 'any' ? 'Any first two cards under 21' : `First two cards with a hard total from ${low} to ${high}`} may be doubled, ${rules.doubleAfterSplit ? 'also after a split, except split aces' : 'but not after a split'}. The hand takes an equal stake and exactly one more card.`,
    `Two cards of equal value may be split for an equal stake, ${splitHands === 2 ? 'once for each box' : `until the box holds ${splitHands} hands`}. Both hands get their second card at once. A 21 after a split is not a blackjack.`,
    `Split aces get one card each and may not hit. ${rules.resplitAces ? 'One that draws another ace may be split again.' : 'They may not be split again.'}`,
    rules.surrender
      ? 'A box’s first two cards may be surrendered for half the stake, after the peek and not after a split.'
      : 'There is no surrender.',
    `The dealer ${holeCard ? 'turns the hidden card' : 'takes a second card'}, draws to 16, and ${rules.dealerHitsSoft17 ? 'draws on a soft 17 but stands on a hard 17' : 'stands on every 17'}. Nothing more is drawn if every hand is ${rules.surrender ? 'bust, surrendered' : 'bust'} or a blackjack.`,
    'A hand wins if it is higher than the dealer’s or the dealer busts, and pushes if it is equal. A blackjack beats any other 21.',
    'A round that is left unfinished for too long is played out: every offer is declined and every hand stands. A void round returns all its stakes.',
  ];
}
