import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { ErrorReplySchema, ReplySchema, SessionSchema } from '../../../src/protocol/index.ts';

/** What every adapter must do. `create({ cards, balance, table })` gives one at a table so configured. */
export function adapterContract(name, create) {
  async function seat(cards, balance = 10000, table = {}) {
    const adapter = await create({ cards: cards.split(' '), balance, table });
    let { revision } = await adapter.open();
    async function send(command) {
      const answer = await adapter.send({ id: randomUUID(), revision, ...command });
      // Parsing drops unknown fields, so equality shows that nothing else was sent.
      expect(v.parse(answer.error ? ErrorReplySchema : ReplySchema, answer)).toEqual(answer);
      revision = answer.revision ?? revision;
      return answer;
    }
    return {
      adapter,
      send,
      deal: (...bets) => send({ type: 'deal', bets }),
      act: (action) => send({ type: 'act', action }),
    };
  }

  describe(`the contract, on ${name}`, () => {
    test('stakes leave the balance at once, and returns arrive with the result', async () => {
      const { deal, act } = await seat('8S 6H 8D TC 3S TH 9D 7C');
      const replies = [await deal(1000, 0, 0), await act('split'), await act('double'), await act('stand')];
      expect(replies.map(({ balance }) => balance)).toEqual([9000, 8000, 7000, 13000]);
      expect(replies.at(-1).round).toMatchObject({ phase: 'settled', staked: 3000, returned: 6000 });
    });

    test('a session holds the unfinished round, without its hidden card', async () => {
      const { adapter, deal, act } = await seat('TS 9H 8D QC');
      const reply = await deal(1000, 0, 0);
      const session = await adapter.open();
      expect(v.parse(SessionSchema, session)).toEqual(session);
      expect(session).toMatchObject({ round: reply.round, balance: 9000, revision: reply.revision });
      expect(JSON.stringify([reply, session, adapter])).not.toContain('QC');
      await act('stand');
      expect((await adapter.open()).round).toBeNull();
    });

    test('a command sent again gets its first answer and changes nothing', async () => {
      const { adapter, send, act } = await seat('2S 9H 3D QC 4S');
      const command = {
        id: randomUUID(),
        revision: (await adapter.open()).revision,
        type: 'deal',
        bets: [1000, 0, 0],
      };
      const first = await send(command);
      await act('hit');
      const before = await adapter.open();
      expect(await adapter.send(command)).toEqual(first);
      expect((await adapter.send({ ...command, bets: [2000, 0, 0] })).error.code).toBe('invalid-input');
      expect(await adapter.open()).toEqual(before);
    });

    test.each([
      ['invalid-input', { type: 'deal', bets: [101, 0, 0], revision: 99 }],
      ['invalid-input', { type: 'deal', bets: [0, 0, 0] }],
      ['invalid-input', { type: 'deal', bets: [100, 0, 0], id: 'first' }],
      ['invalid-input', { type: 'surrender' }],
      ['stale-revision', { type: 'act', action: 'hit', revision: 99 }],
      ['illegal-action', { type: 'act', action: 'hit' }],
      ['outside-limits', { type: 'deal', bets: [100, 98, 0] }],
      ['outside-limits', { type: 'deal', bets: [50002, 0, 0] }],
      ['insufficient-funds', { type: 'deal', bets: [5000, 5000, 100] }],
    ])('%s for %j, and nothing changes', async (code, command) => {
      const { adapter, send, deal } = await seat('TS 9H 8D QC');
      const before = await adapter.open();
      expect((await send(command)).error.code).toBe(code);
      expect(await adapter.open()).toEqual(before);
      expect((await deal(100, 0, 0)).round.hands[0].cards).toEqual(['TS', '8D']);
    });

    test('a move that cannot be afforded is refused, and the round and its cards stay', async () => {
      const { deal, act } = await seat('8S 8C AH 8D 8H 7C 2S', 2500);
      await deal(1000, 1000, 0);
      expect((await deal(100, 0, 0)).error.code).toBe('illegal-action');
      expect((await act('accept-all')).error.code).toBe('insufficient-funds');
      expect((await act('accept')).balance).toBe(0);
      expect((await act('decline')).round.actions).toEqual(['hit', 'stand', 'double', 'split']);
      for (const action of ['double', 'split'])
        expect((await act(action)).error.code).toBe('insufficient-funds');
      expect((await act('hit')).round.hands[0].cards).toEqual(['8S', '8D', '2S']);
    });

    test('session limits must be set, can only be lowered, and stop a deal but never a round', async () => {
      const table = { game: 'side-bets', jurisdiction: 'ES' };
      const { adapter, send, deal, act } = await seat('5S TH 6D QC 2S', 10000, table);
      const set = (minutes, loss) => adapter.open({ sessionLimits: { minutes, loss } });
      expect((await deal(100, 0, 0)).error).toMatchObject({ code: 'outside-limits', sessionLimit: 'unset' });
      for (const bad of [
        [0, 1000],
        [1441, 1000],
        [1.5, 1000],
        [30, 99],
        [30, undefined],
      ])
        expect((await set(...bad)).error.code).toBe('invalid-input');
      expect((await adapter.open()).sessionLimits).toBeUndefined();

      expect((await set(30, 2000)).sessionLimits).toMatchObject({ minutes: 30, loss: 2000, lost: 0 });
      expect((await set(31, 1000)).sessionLimits).toMatchObject({ minutes: 30, loss: 1000 });
      expect((await set(20, 5000)).sessionLimits).toMatchObject({ minutes: 20, loss: 1000 });
      const withSideBet = { type: 'deal', bets: [1000, 0, 0], sideBets: { pairs: [100, 0, 0] } };
      expect((await send(withSideBet)).error).toMatchObject({ sessionLimit: 'stake', lossLeft: 1000 });

      expect((await deal(1000, 0, 0)).sessionLimits.lost).toBe(0);
      expect(await act('double')).toMatchObject({ balance: 8000, sessionLimits: { loss: 1000, lost: 2000 } });
      await set(60, 9000);
      expect((await deal(100, 0, 0)).error).toMatchObject({ reason: 'player-limit', sessionLimit: 'loss' });
    });

    test('a table with no session limits does not pretend to take them', async () => {
      const { adapter } = await seat('TS 9H 8D QC');
      expect((await adapter.open({ sessionLimits: { minutes: 5, loss: 500 } })).error.code).toBe(
        'invalid-input',
      );
    });

    test('the limits do not bound a double', async () => {
      const { deal, act } = await seat('5S 9H 6D QC TS', 100000);
      await deal(50000, 0, 0);
      expect((await act('double')).balance).toBe(200000);
    });
  });
}
