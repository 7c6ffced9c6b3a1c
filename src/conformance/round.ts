import * as v from 'valibot';
import type { Card } from '../engine/cards.ts';
import { act, deal } from '../engine/dealing.ts';
import { isBlackjack, isSoft, total } from '../engine/hand.ts';
import type { Round } from '../engine/round.ts';
import { DEALER_STANDS_ON } from '../engine/rules.ts';
import type { Shoe } from '../engine/shoe.ts';
import { viewOf } from '../engine/view.ts';
import { provenShoe } from '../fairness/shuffle.ts';
import { verifyRound } from '../fairness/verify.ts';
import { actionsOf, type PlayedRound } from './account.ts';
import { leavesOf } from './client.ts';
import type { Exchange } from './http.ts';

/** Judges a round once it is over, when its hidden card and its secret are known. */
export function checkRound(played: PlayedRound): void {
  const { before, bets, sideBets, clientSeed, last } = played;
  const { rules } = before.table;
  const { round: view } = last.reply;
  const { proof } = view;
  const sent = { bets, sideBets, actions: actionsOf(played), clientSeed };
  const verification = verifyRound({ ...sent, rules, proof, view, commitment: before.commitment });
  if (!verification.ok) last.answer.breach('shuffle', verification.message);

  // Where the proof fails, the cards that were dealt come first, so that every payout does not look wrong too.
  const dealt = verification.ok ? [] : cardsDealt(played);
  const proven = proof && provenShoe(rules.decks, proof);
  const shoe: Shoe = (place) => dealt[place] ?? proven?.(place);
  replayTurns(played, shoe);
  searchForLeaks(played, shoe);
}

/** In drawing order, as the events told them. The hidden card is null unless it was revealed. */
function cardsDealt({ turns }: PlayedRound): (Card | null)[] {
  const events = turns.flatMap(({ reply }) => reply.events);
  const revealed = events.find((event) => event.type === 'revealed')?.card ?? null;
  return events.flatMap((event) =>
    event.type === 'card' || event.type === 'dealer-card' ? [event.card ?? revealed] : [],
  );
}

function replayTurns({ before, bets, sideBets, turns }: PlayedRound, shoe: Shoe): void {
  let round: Round | undefined;
  for (const { command, answer, reply } of turns) {
    const view = { ...reply.round, id: undefined, proof: undefined };
    if (view.phase === 'void') {
      const staked = round ? viewOf(round).staked : view.staked;
      answer.compare('round', view, { ...view, staked, returned: staked, sideBets: undefined }, 'round');
      return;
    }
    const step =
      round && command.type === 'act'
        ? act(round, command.action, shoe)
        : deal(before.table.rules, bets, shoe, sideBets);
    if ('error' in step) {
      answer.breach('round', `The engine refuses this move. ${step.error.message}`);
      return;
    }
    round = step.round;
    if (answer.compare('round', view, viewOf(round), 'round')) return;
    answer.compare('events', reply.events, step.events, 'events');
  }
}

const ProvenSchema = v.object({ proof: v.object({ serverSeed: v.string() }) });
const RankAndSuitSchema = v.object({ rank: v.union([v.string(), v.number()]), suit: v.string() });

/** Searches all that was received before a round ended, headers and unknown fields too. */
function searchForLeaks(played: PlayedRound, shoe: Shoe): void {
  const secret = played.last.reply.round.proof?.serverSeed;
  const openTurns = played.turns.slice(0, -1);
  if (secret !== undefined) {
    const answers = [...played.answersBefore, ...openTurns.flatMap((turn) => turn.answers)];
    const leak = answers.find((answer) => holdsSecret(answer, secret));
    leak?.breach('secrecy', "The answer holds a round's secret before that round is over.");
  }

  // A shoe holds each card several times, so one that the player has seen elsewhere proves nothing.
  const seenBefore = played.answersBefore
    .slice(-1)
    .flatMap((answer) => wordsIn(answer, secret).map(({ word }) => word));
  const opening = deal(played.before.table.rules, played.bets, shoe);
  const hiddenCard = 'error' in opening ? undefined : opening.round.dealer[1];
  for (const { reply, answers } of openTurns) {
    const { dealer, hands } = reply.round;
    const playersCards = hands.flatMap(({ cards }) => cards);
    const innocent = new Set([...seenBefore, dealer[0], ...playersCards]);
    const unseen: [string, Card | undefined][] = [
      ["the dealer's hidden card", hiddenCard],
      ['the next card of the shoe', shoe(dealer.length + playersCards.length)],
    ];
    for (const answer of answers) {
      for (const { path, word } of wordsIn(answer, secret)) {
        const [name] = unseen.find(([, card]) => card === word) ?? [];
        if (name && !innocent.has(word)) answer.breach('secrecy', `${path} holds ${name}.`);
      }
    }
  }
}

function holdsSecret({ text, headers }: Exchange, secret: string): boolean {
  const bytes = Buffer.from(secret, 'hex');
  const all = (text + JSON.stringify(headers)).replace(/[\s\\]/g, '');
  const spellings = [
    bytes.toString('base64').replace(/=+$/, ''),
    bytes.toString('base64url'),
    bytes.join(','),
  ];
  return (
    all.toLowerCase().includes(secret.toLowerCase()) || spellings.some((spelling) => all.includes(spelling))
  );
}

/** Every word that could be a card, leaving out other rounds, which are over and may show theirs. */
function wordsIn({ json, text, headers }: Exchange, secret?: string): { path: string; word: string }[] {
  const leaves = leavesOf({ body: json ?? text, headers }, (value) => {
    if (v.is(ProvenSchema, value) && value.proof.serverSeed !== secret) return null;
    if (!v.is(RankAndSuitSchema, value)) return value;
    return (String(value.rank).replace('10', 'T').charAt(0) + value.suit.charAt(0)).toUpperCase();
  });
  return leaves.flatMap(({ path, value }) => {
    const words = typeof value === 'string' ? value.split(/[^\w%+/-]+/) : [];
    return words.map((word) => ({ path, word: word.replace(/^10/, 'T') }));
  });
}

export function situationsIn(played: PlayedRound): string[] {
  const { hands, dealer, sideBets = [] } = played.last.reply.round;
  const resplit = hands.filter(({ box }, index) => hands[index + 2]?.box === box);
  const isRaised = hands.some(({ box, doubled }, index) => doubled ?? hands[index + 1]?.box === box);
  const faceUp = dealer.filter((card) => card !== null);
  const dealerHeld = faceUp.map((_, place) => faceUp.slice(0, place + 1));
  return [
    ...actionsOf(played),
    ...hands.flatMap(({ outcome }) => outcome ?? []),
    ...sideBets.map(({ kind, outcome }) => `${kind} ${outcome}`),
    ...resplit.map(({ cards }) => (cards[0]?.startsWith('A') ? 'resplit aces' : 'resplit')),
    ...(isRaised && isBlackjack(faceUp) ? ['late blackjack'] : []),
    ...(hands.some(({ noEvenMoney }) => noEvenMoney) ? ['no even money'] : []),
    ...(hands.some(({ insuranceReturned }) => insuranceReturned) ? ['insurance paid'] : []),
    ...(dealerHeld.some((cards) => total(cards) === DEALER_STANDS_ON && isSoft(cards)) ? ['soft 17'] : []),
  ];
}
