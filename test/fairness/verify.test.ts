import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DECK } from '../../src/engine/cards.ts';
import { replay, viewOf } from '../../src/engine/index.ts';
import { commitmentTo } from '../../src/fairness/shuffle.ts';
import { verifyRecord, verifyRound, verifySent, verifySideTotals } from '../../src/fairness/verify.ts';
import { SEEDED } from '../engine/random-play.ts';
import { anyProvenRound } from './proven-play.ts';

const ROUNDS = fc.sample(anyProvenRound, { ...SEEDED, numRuns: 600 });
const SETTLED = ROUNDS.filter(({ phase }) => phase === 'settled');
const VOID = ROUNDS.filter(({ phase }) => phase === 'void');
const OTHER_SECRET = 'ab'.repeat(32);

const seenIn = ({ proof: { commitment, clientSeed } }) => ({ commitment, clientSeed });
const another = (card) => DECK[(DECK.indexOf(card) + 13) % DECK.length];
const faultsOfBoth = (round, seen = {}) => [
  verifyRound({ ...round, ...seen }).fault,
  verifyRecord(round, seen).fault,
];

test('honest rounds pass, split and void ones among them', () => {
  for (const rounds of [SETTLED, VOID]) {
    expect(rounds.filter(({ actions }) => actions.includes('split')).length).toBeGreaterThan(3);
  }
  for (const round of ROUNDS) {
    const seen = seenIn(round);
    expect(verifyRound({ ...round, ...seen })).toEqual({ ok: true });
    expect(verifyRecord(round, { ...seen, commitment: seen.commitment.toUpperCase() })).toEqual({ ok: true });
    expect(verifyRecord({ ...round, view: undefined })).toEqual({ ok: true });
  }
});

test.each([
  ['commitment', {}, { commitment: OTHER_SECRET }],
  ['client-seed', {}, { clientSeed: 'what the player really sent' }],
  ['secret', { serverSeed: OTHER_SECRET }, {}],
  ['cards', { serverSeed: OTHER_SECRET, commitment: commitmentTo(OTHER_SECRET) }, {}],
  ['cards', { clientSeed: 'what the house put in its place' }, {}],
])('finds a fault of %s, given the proof %j and the sight of %j', (fault, change, seen) => {
  for (const round of ROUNDS) {
    expect(faultsOfBoth({ ...round, proof: { ...round.proof, ...change } }, seen)).toEqual([fault, fault]);
  }
});

test('any one card that is changed, even in suit alone, is found', () => {
  for (const round of ROUNDS.slice(0, 150)) {
    round.cards.forEach((card, place) => {
      expect(verifyRecord({ ...round, cards: round.cards.with(place, another(card)) })).toEqual({
        ok: false,
        fault: 'cards',
        message: `Card ${place + 1} is ${another(card)}, but the seeds give ${card}.`,
      });
    });
    for (const cards of [round.view.dealer, ...round.view.hands.map((hand) => hand.cards)]) {
      cards.forEach((card, place) => {
        if (card === null) return;
        cards[place] = another(card);
        const faults = faultsOfBoth(round);
        cards[place] = card;
        expect(faults).toEqual(['cards', 'cards']);
      });
    }
  }
});

test('only a void round may keep a card hidden, and only the second of the dealer', () => {
  const hiding = (round, place) => ({
    ...round,
    view: { ...round.view, dealer: round.view.dealer.with(place, null) },
  });
  for (const round of SETTLED) expect(verifyRound(hiding(round, 1)).fault).toBe('cards');
  for (const round of VOID) expect(verifyRound(hiding(round, 0)).fault).toBe('cards');
});

test('a wrong amount is found, in the record or in its view', () => {
  for (const round of ROUNDS) {
    for (const field of ['staked', 'returned']) {
      const wrong = { [field]: round[field] + 1 };
      expect(verifyRecord({ ...round, ...wrong }).fault).toBe('payout');
      expect(verifyRecord({ ...round, view: { ...round.view, ...wrong } }).fault).toBe('payout');
    }
  }
  for (const round of VOID) {
    const short = round.staked - 1;
    expect(verifyRecord({ ...round, view: undefined, staked: short, returned: short }).fault).toBe('payout');
  }
});

test('a settled record must play to its end and no further', () => {
  for (const round of SETTLED.filter(({ actions }) => actions.length > 0)) {
    expect(verifyRecord({ ...round, actions: round.actions.slice(0, -1) }).message).toContain('stop before');
    expect(verifyRecord({ ...round, actions: [...round.actions, 'hit'] }).message).toContain(
      'cannot be replayed',
    );
  }
});

test('a void round whose record was lost still has its secret and its refund checked', () => {
  const [round] = VOID;
  const lost = {
    ...round,
    bets: [0, 0, 0],
    cards: [],
    actions: [],
    view: { ...round.view, dealer: [], hands: [] },
  };
  expect(faultsOfBoth(lost)).toEqual([undefined, undefined]);
  expect(verifyRecord({ ...lost, returned: 0 }).fault).toBe('payout');
});

test('a round without a proof fails', () => {
  expect(verifyRound({ ...ROUNDS[0], proof: undefined }).fault).toBe('no-proof');
});

test('a round is checked as the table showed it: its result, and every view on the way', () => {
  for (const round of SETTLED) {
    const { view } = round;
    const underpaid = { ...view, returned: view.returned + 2 };
    expect(verifyRound({ ...round, view: underpaid }).fault).toBe('payout');
    const hands = view.hands.map((hand) => ({ ...hand, outcome: hand.outcome === 'lose' ? 'win' : 'lose' }));
    expect(verifyRound({ ...round, view: { ...view, hands } }).fault).toBe('payout');
    const dealt = viewOf(replay({ ...round, actions: [] }).round);
    expect(verifyRound({ ...round, earlier: [dealt] })).toEqual({ ok: true });
    const lure = { ...dealt, dealer: dealt.dealer.with(0, another(dealt.dealer[0])) };
    expect(verifyRound({ ...round, earlier: [lure] }).fault).toBe('cards');
  }
});

test('a round that was played with other bets or actions than those given fails', () => {
  for (const round of SETTLED) {
    expect(verifyRound({ ...round, bets: round.bets.map((bet) => bet && bet + 2) }).fault).toBe('payout');
    if (round.actions.at(-1) === 'hit') {
      expect(verifyRound({ ...round, actions: round.actions.with(-1, 'stand') }).ok).toBe(false);
    }
  }
});

test('the cards that a void round showed are checked, even if its moves are lost', () => {
  for (const round of VOID) {
    const lost = { ...round, bets: [], actions: [] };
    const stranger = DECK.find((card) => !round.cards.includes(card));
    const forged = { ...round.view, dealer: round.view.dealer.with(0, stranger) };
    expect([verifyRound(lost).fault, verifyRound({ ...lost, earlier: [forged] }).fault]).toEqual([
      undefined,
      'cards',
    ]);
  }
});

const WITH_SIDE_WIN = SETTLED.filter(({ view }) => view.sideBets?.some(({ returned }) => returned > 0));

test('a side win that is paid under another paytable, or shown otherwise than it is paid, is found', () => {
  expect(WITH_SIDE_WIN.length).toBeGreaterThan(10);
  for (const round of WITH_SIDE_WIN) {
    const { kind, outcome } = round.view.sideBets.find(({ returned }) => returned > 0);
    const { sideBets } = round.rules;
    const better = { ...sideBets[kind], [outcome]: sideBets[kind][outcome] + 1 };
    const rules = { ...round.rules, sideBets: { ...sideBets, [kind]: better } };
    expect(faultsOfBoth({ ...round, rules })).toEqual(['payout', 'payout']);
    expect(verifySent(round, { rules, moves: [] }).fault).toBe('sent');

    const lost = round.view.sideBets.map((bet) => ({ ...bet, outcome: 'lose' }));
    expect(faultsOfBoth({ ...round, view: { ...round.view, sideBets: lost } })).toEqual(['payout', 'payout']);
  }
});

test('side bets are held against those that were sent, and a list of zeros is none', () => {
  const round = SETTLED.find(({ view }) => !view.sideBets);
  const zeros = { pairs: round.bets.map(() => 0) };
  const faultOf = (record, sent) =>
    verifySent({ ...round, sideBets: record }, { ...round, sideBets: sent, moves: [] }).fault;
  expect([faultOf(zeros, undefined), faultOf(undefined, zeros)]).toEqual([undefined, undefined]);
  expect([faultOf({ pairs: round.bets }, zeros), faultOf(zeros, { pairs: round.bets })]).toEqual([
    'sent',
    'sent',
  ]);
});

test('the side totals of an export must be those of the record, and a void round gives its side stakes back', () => {
  const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
  for (const round of ROUNDS) {
    const sideStaked = sum(Object.values(round.sideBets ?? {}).flat());
    const won = sum((round.view.sideBets ?? []).map(({ returned }) => returned));
    const totals = { sideStaked, sideReturned: round.phase === 'void' ? sideStaked : won };
    const faultWith = (change) => verifySideTotals({ ...round, view: undefined, ...totals, ...change }).fault;
    expect([faultWith({}), verifySideTotals(round).fault]).toEqual([undefined, undefined]);
    for (const [field, right] of Object.entries(totals))
      expect(faultWith({ [field]: right + 1 })).toBe('payout');
  }
});
