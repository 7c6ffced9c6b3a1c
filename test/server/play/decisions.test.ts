import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { resolveTable, TableConfigSchema } from '../../../src/config/table.ts';
import { listShoe } from '../../../src/engine/shoe.ts';
import { commitmentTo } from '../../../src/fairness/shuffle.ts';
import { pendingReturn } from '../../../src/server/money/payments.ts';
import { decideAfterDebit, decideCommand } from '../../../src/server/play/decisions.ts';
import { decideTimeouts } from '../../../src/server/play/settlement.ts';
import { applyWrites } from '../../../src/server/store/snapshot.ts';

const NOW = new Date('2030-01-01T12:00:00Z');
const later = (milliseconds) => new Date(NOW.getTime() + milliseconds);
const HOLD_MS = 6000;
const DAY_MS = 86_400_000;
const [SECRET, NEXT_SECRET] = ['aa'.repeat(32), 'bb'.repeat(32)];
/** Eleven against the dealer's twenty, and a ten for the double. */
const CARDS = ['5S', 'TH', '6D', 'TC', 'TD'];
const shuffle = () => listShoe(CARDS);

const { table } = resolveTable(v.parse(TableConfigSchema, {}), 'real');
const SESSION = { tableName: 'main', table, periods: table.periods, rulesShown: null, walletToken: 'token' };
const EMPTY = frozen({
  account: { id: 1, revision: 0, version: 0, secret: SECRET, balance: 10_000, dealtAt: null },
  debits: [],
  owed: [],
});
const DEAL = { id: 'deal', revision: 0, type: 'deal', bets: [1000, 0, 0], clientSeed: 'seed' };
const action = (name) => ({ id: name, revision: 1, type: 'act', action: name });

/** A decision that changed its snapshot would throw. */
function frozen(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

function request(command, { now = NOW, session } = {}) {
  return frozen({
    command,
    session: { ...SESSION, ...session },
    now,
    heldUntil: new Date(now.getTime() + HOLD_MS),
    debitId: `debit of ${command.id}`,
    roundId: 'round',
    nextSecret: NEXT_SECRET,
    shuffle,
  });
}

/** The account as the next command would load it. */
const after = (snapshot, { writes }) => frozen({ ...applyWrites(snapshot, writes), answer: undefined });

function intending(snapshot, command) {
  return after(snapshot, decideCommand(snapshot, request(command)));
}

function answered(waiting, command, outcome) {
  return decideAfterDebit(waiting, request(command), waiting.intent, outcome);
}

const WAITING = intending(EMPTY, DEAL);
const DEALT = after(WAITING, answered(WAITING, DEAL, { taken: true, balance: 9000 }));
const owedOf = (count, payment) => Array(count).fill({ amount: 500, promised: true, ...payment });

describe('before the wallet is called', () => {
  test('a deal stores its intent, and nothing else', () => {
    const intent = {
      id: 'debit of deal',
      roundId: 'round',
      amount: 1000,
      heldUntil: later(HOLD_MS),
      walletToken: 'token',
      game: 'classic',
    };
    expect(decideCommand(EMPTY, request(DEAL))).toEqual({
      writes: { newIntent: { ...intent, tableName: 'main', createdAt: NOW } },
      result: { step: 'debit', intent },
    });
  });

  test.each([
    ['stale-revision', EMPTY, { ...DEAL, revision: 3 }, {}],
    ['stale-revision', EMPTY, DEAL, { rulesShown: '8 H17 DAS' }],
    ['outside-limits', EMPTY, { ...DEAL, bets: [2, 0, 0] }, {}],
    ['illegal-action', EMPTY, DEAL, { tableClosed: true }],
    ['illegal-action', DEALT, { ...DEAL, revision: 1 }, {}],
    ['illegal-action', DEALT, action('split'), {}],
    ['invalid-input', { ...EMPTY, answer: { command: { ...DEAL, bets: [0, 1000, 0] } } }, DEAL, {}],
  ])('a refusal with %s writes nothing (%#)', (code, snapshot, command, session) => {
    const { writes, result } = decideCommand(snapshot, request(command, { session }));
    expect([writes, result.answer.error.code]).toEqual([undefined, code]);
  });

  test('a repeat gets the stored reply, though its revision is stale', () => {
    const dealt = answered(WAITING, DEAL, { taken: true, balance: 9000 });
    expect(decideCommand(applyWrites(WAITING, dealt.writes), request(DEAL))).toEqual({
      result: { step: 'answer', answer: dealt.result },
    });
  });

  test("a command waits for another's debit, and a stake waits for money that is on its way back", () => {
    const waitingFor = (payments) => ({ result: { step: 'wait', reason: 'waiting', payments } });
    expect(decideCommand(WAITING, request(DEAL))).toEqual(waitingFor([]));
    const owed = owedOf(1, { refusal: null, attempts: 1, createdAt: NOW });
    expect(decideCommand({ ...DEALT, owed }, request(action('double')))).toEqual(waitingFor(owed));
    expect(decideCommand({ ...DEALT, owed }, request(action('stand'))).result.answer.round.phase).toBe(
      'settled',
    );
  });

  test('an overdue intent is rolled back in the commit of the move that finds it', () => {
    const doubling = intending(DEALT, action('double'));
    const { writes, result } = decideCommand(doubling, request(action('stand'), { now: later(HOLD_MS) }));
    expect(result.answer.round).toMatchObject({ phase: 'settled', staked: 1000, returned: 0 });
    expect(writes).toMatchObject({
      endedIntent: { id: 'debit of double', state: 'rolled-back' },
      payments: [
        { kind: 'rollback', debitId: 'debit of double', amount: 1000, closesRound: false, promised: false },
        { kind: 'credit', debitId: 'debit of deal', amount: 0, closesRound: true, heldUntil: null },
      ],
    });
  });

  test('a round that cannot be replayed is void, returns what was debited, and keeps its record', () => {
    const broken = { ...DEALT, round: { ...DEALT.round, staked: 5 } };
    const { writes, result } = decideCommand(broken, request(action('hit')));
    expect(result.answer).toMatchObject({ balance: 10_000, round: { phase: 'void', returned: 1000 } });
    expect(writes.payments).toMatchObject([{ kind: 'rollback', amount: 1000, promised: true }]);
    expect(writes.roundProgress).toBeUndefined();
  });
});

describe("on the wallet's answer", () => {
  test('a stake that was taken deals, uses up the secret, and shows neither it nor the hidden card', () => {
    const { writes, result } = answered(WAITING, DEAL, { taken: true, balance: 7000 });
    expect(writes).toMatchObject({
      account: { revision: 1, balance: 7000, secret: NEXT_SECRET, dealtAt: NOW },
      endedIntent: { id: 'debit of deal', state: 'applied' },
      newRound: { id: 'round', serverSeed: SECRET, commitment: commitmentTo(SECRET), balanceBefore: 8000 },
      answer: { command: DEAL, reply: result },
      payments: [],
    });
    expect(result).toMatchObject({ commitment: commitmentTo(NEXT_SECRET), round: { dealer: ['TH', null] } });
    expect(JSON.stringify(result)).not.toMatch(new RegExp(`TC|${SECRET}|${NEXT_SECRET}`));
  });

  test('a winning double owes one credit, which this server holds', () => {
    const doubling = intending(DEALT, action('double'));
    const decision = answered(doubling, action('double'), { taken: true, balance: 8000 });
    expect(decision.result).toMatchObject({ balance: 12_000, round: { proof: { serverSeed: SECRET } } });
    expect(decision.writes.payments).toMatchObject([
      { kind: 'credit', amount: 4000, debitId: 'debit of deal', attempts: 1, heldUntil: later(HOLD_MS) },
    ]);
    expect(pendingReturn(after(doubling, decision))).toBe(4000);
  });

  test.each([
    [{ taken: false, balance: 10 }, 'refused', { code: 'insufficient-funds' }],
    [{ taken: false, limitReached: true }, 'refused', { code: 'outside-limits', reason: 'player-limit' }],
    [{ failure: 'no-answer' }, 'rolled-back', { code: 'unavailable' }],
    [{ failure: 'refused' }, 'rolled-back', { code: 'unavailable', reason: 'wallet-refuses' }],
    [{ failure: 'session-ended' }, 'rolled-back', { code: 'session-expired' }],
  ])('%j leaves the intent %s, and deals nothing', (outcome, state, error) => {
    const { writes, result } = answered(WAITING, DEAL, outcome);
    const { payments = [], ...others } = writes;
    expect(result.error).toEqual({ ...error, message: expect.any(String) });
    expect(others).toEqual({ endedIntent: { id: 'debit of deal', state } });
    expect(payments.map(({ kind, amount }) => [kind, amount])).toEqual(
      state === 'refused' ? [] : [['rollback', 1000]],
    );
  });

  test.each([{ taken: true, balance: 9000 }, { failure: 'no-answer' }])(
    '%j changes nothing once another server has rolled the intent back',
    (outcome) => {
      const rolledBack = after(WAITING, decideTimeouts(WAITING, shuffle, later(HOLD_MS)));
      const { writes, result } = decideAfterDebit(rolledBack, request(DEAL), WAITING.intent, outcome);
      expect([writes, result.error.code]).toEqual([undefined, 'unavailable']);
    },
  );
});

describe('as time passes', () => {
  test('nothing is due before its time', () => {
    expect(decideTimeouts(WAITING, shuffle, later(HOLD_MS - 1)).writes).toBeUndefined();
    expect(decideTimeouts(DEALT, shuffle, later(DAY_MS - 1)).writes).toBeUndefined();
  });

  test('an abandoned round is stood, and its credit has the id that the player would have given it', () => {
    const { writes } = decideTimeouts(DEALT, shuffle, later(DAY_MS));
    expect(writes).toMatchObject({
      roundProgress: { record: { actions: ['stand'] } },
      roundEnding: { phase: 'settled', endedBy: 'timeout', returned: 0 },
    });
    const [stood] = decideCommand(DEALT, request(action('stand'))).writes.payments;
    expect(writes.payments.map(({ id }) => id)).toEqual([stood.id]);
    expect(v.is(v.pipe(v.string(), v.uuid()), stood.id)).toBe(true);
  });
});
