import { randomUUID } from 'node:crypto';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { FairnessMonitor } from '../../../src/client/fairness/monitor.ts';
import { refuse } from '../../../src/engine/errors.ts';
import { replaySteps } from '../../../src/engine/record.ts';
import { viewOf } from '../../../src/engine/view.ts';
import { commitmentTo, provenShoe } from '../../../src/fairness/shuffle.ts';
import { TABLE } from '../setting.ts';

const BETS = [1000, 0, 500];

let storage;
let warnings;
beforeEach(() => {
  storage = new Map();
  warnings = vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.stubGlobal('localStorage', { getItem: (key) => storage.get(key), setItem: storage.set.bind(storage) });
  // The same client seeds in every run, and so the same cards.
  let seeds = 0;
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(++seeds));
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** An operator's server for one account. A `bare` one leaves out every optional field. */
class Server {
  revision = 0;
  records = [];
  replies = new Map();
  round = null;

  constructor({ bare = false } = {}) {
    this.bare = bare;
  }

  get secret() {
    return String(this.records.length + 3).padStart(64, '0');
  }

  get account() {
    return { balance: 100000, revision: this.revision, commitment: commitmentTo(this.secret) };
  }

  async open() {
    return { ...this.account, table: TABLE, round: this.round && this.view() };
  }

  async history() {
    return { rounds: this.records, next: null };
  }

  async send(command) {
    if (this.replies.has(command.id)) return this.replies.get(command.id);
    if (command.revision !== this.revision) return refuse('stale-revision', '');
    const round = this.apply(command);
    this.replies.set(command.id, { ...this.account, round, events: [] });
    return this.replies.get(command.id);
  }

  apply({ type, bets, clientSeed, action }) {
    this.revision++;
    const proof = { commitment: commitmentTo(this.secret), serverSeed: this.secret, clientSeed };
    if (type === 'deal') this.round = { rules: TABLE.rules, bets, actions: [], proof };
    else this.round.actions.push(action);
    const view = this.view();
    return view.phase === 'settled' ? this.finish(view) : view;
  }

  played() {
    const shoe = provenShoe(TABLE.rules.decks, this.round.proof);
    const { round } = replaySteps(this.round, shoe).last;
    return { round, cards: Array.from({ length: round.drawn }, (_, place) => shoe(place)) };
  }

  view() {
    return { ...viewOf(this.played().round), ...(!this.bare && { id: `round ${this.records.length}` }) };
  }

  finish({ id, ...view }, damage = {}) {
    const { phase, staked, returned } = view;
    const { proof } = this.round;
    const record = { ...this.round, cards: this.played().cards, phase, staked, returned, ...damage };
    this.records = [{ ...record, ...(!this.bare && { id, view }) }, ...this.records];
    this.round = null;
    return { ...view, id, proof };
  }

  voidRound(damage) {
    this.revision++;
    const view = this.view();
    return this.finish({ ...view, phase: 'void', active: null, actions: [], returned: view.staked }, damage);
  }
}

/** A page on that server. `tamper` changes each view on its way to the page. */
async function openTab(server, tamper = (round) => round) {
  const alarms = [];
  const tampered = (answer) => (answer.round ? { ...answer, round: tamper(answer.round) } : answer);
  const adapter = {
    open: async () => tampered(await server.open()),
    send: async (command) => tampered(await server.send(command)),
    history: vi.fn(() => server.history()),
  };
  const monitor = new FairnessMonitor(adapter, { seedWords: () => '', onAlarm: (text) => alarms.push(text) });
  const tab = {
    monitor,
    adapter,
    async refresh() {
      tab.last = await monitor.open();
    },
    async send(command) {
      tab.command = { id: randomUUID(), revision: tab.last.revision, ...command };
      tab.last = await monitor.send(tab.command);
      monitor.shown();
    },
    deal: () => tab.send({ type: 'deal', bets: BETS }),
    act: (action) => tab.send({ type: 'act', action }),
    inPlay: () => tab.last.round?.actions.length > 0,
    /** Takes each allowed action in turn, so that a run of rounds has them all. */
    move: () => tab.act(tab.last.round.actions[server.revision % tab.last.round.actions.length]),
    async finish() {
      while (tab.inPlay()) await tab.act(tab.last.round.phase === 'offer' ? 'decline' : 'stand');
    },
    async alarms() {
      await vi.dynamicImportSettled();
      return alarms;
    },
  };
  await tab.refresh();
  return tab;
}

/** Deals and stands on the first hand in one page, and gives the page that a reload opens. */
async function reloadInMidRound(server, tamper) {
  const first = await openTab(server);
  await first.deal();
  await first.act('stand');
  return openTab(server, tamper);
}

const inPhase = (phase, change) => (round) =>
  round.phase === phase ? { ...round, ...change(round) } : round;
const otherUpCard = ({ dealer }) => ({ dealer: [dealer[0] === '2S' ? '3S' : '2S', ...dealer.slice(1)] });

describe.each([
  ['every field', {}],
  ['no optional field', { bare: true }],
])('an honest server that sends %s raises no alarm', (_name, options) => {
  test('in rounds that one page plays, which need no history', async () => {
    const server = new Server(options);
    const tab = await openTab(server);
    while (server.records.length < 60) await (tab.inPlay() ? tab.move() : tab.deal());
    expect(new Set(server.records.flatMap(({ actions }) => actions)).size).toBeGreaterThan(5);
    expect(await tab.alarms()).toEqual([]);
    expect(tab.adapter.history).not.toHaveBeenCalled();
  });

  test('in rounds that two tabs play by turns', async () => {
    const server = new Server(options);
    const tabs = [await openTab(server), await openTab(server)];
    for (let turn = 0; server.records.length < 40; turn++) {
      const tab = tabs[turn % 3 === 0 ? 0 : 1];
      await tab.refresh();
      await (tab.inPlay() ? tab.move() : tab.deal());
    }
    expect([await tabs[0].alarms(), await tabs[1].alarms(), warnings.mock.calls]).toEqual([[], [], []]);
  });

  test('when each command is sent twice', async () => {
    const server = new Server(options);
    const tab = await openTab(server);
    while (server.records.length < 10) {
      await (tab.inPlay() ? tab.move() : tab.deal());
      expect(await tab.monitor.send(tab.command)).toEqual(tab.last);
    }
    expect(await tab.alarms()).toEqual([]);
  });

  test('when a reply is overtaken by a session that tells of the next round', async () => {
    const server = new Server(options);
    const tab = await openTab(server);
    await tab.deal();
    await tab.act('stand');
    tab.adapter.send = async (command) => {
      const reply = await server.send(command);
      server.apply({ type: 'deal', bets: [200, 200, 200], clientSeed: 'elsewhere' });
      await tab.monitor.open();
      return reply;
    };
    await tab.act('stand');
    expect([tab.last.round.phase, await tab.alarms()]).toEqual(['settled', []]);
  });

  test('when the time-out plays the round out, which is then shown once', async () => {
    const server = new Server(options);
    const tab = await openTab(server);
    await tab.deal();
    while (server.round) server.apply({ type: 'act', action: 'stand' });
    await tab.refresh();
    expect([tab.last.round.phase, await tab.alarms()]).toEqual(['settled', []]);
    expect((await openTab(server)).last.round).toBeNull();
  });

  test.each([
    ['whole', {}],
    ['without its actions', { actions: [] }],
    ['without its bets', { bets: [0, 0, 0] }],
    ['without its cards', { cards: [] }],
  ])('when a move after a reload finds the round void, and its record %s', async (_state, damage) => {
    const server = new Server(options);
    const first = await openTab(server);
    await first.deal();
    await first.act('hit');
    const tab = await openTab(server);
    server.apply = () => server.voidRound(damage);
    await tab.act('stand');
    expect([tab.last.round.phase, await tab.alarms()]).toEqual(['void', []]);
  });

  test.each([
    ['fails', () => Promise.resolve(refuse('unavailable', ''))],
    ['breaks the protocol', () => Promise.reject(new Error('not JSON'))],
    ['lags', () => Promise.resolve({ rounds: [], next: null })],
  ])('when the history %s, though the console is told', async (_how, history) => {
    const tab = await reloadInMidRound(Object.assign(new Server(options), { history }));
    await tab.finish();
    expect(await tab.alarms()).toEqual([]);
    expect(warnings).toHaveBeenCalledOnce();
  });
});

const DISHONEST = [
  ['a card in play', inPhase('play', otherUpCard), /but the seeds give/],
  ['a card at the end', inPhase('settled', otherUpCard), /but the seeds give/],
  ['the return', inPhase('settled', ({ returned }) => ({ returned: returned + 2 })), /round.returned is/],
  ['the refund', inPhase('settled', () => ({ phase: 'void', returned: 2 })), /returned is 2/],
  ['the proof', inPhase('settled', () => ({ proof: undefined })), /no proof/],
  ...[
    ['commitment', 'ab'.repeat(32), /as seen before the bet/],
    ['serverSeed', 'ab'.repeat(32), /The secret hashes to/],
    ['clientSeed', 'another', /as sent with the bet/],
  ].map(([field, value, alarm]) => [
    `the ${field}`,
    inPhase('settled', ({ proof }) => ({ proof: { ...proof, [field]: value } })),
    alarm,
  ]),
];

describe.each(DISHONEST)('a server that changes %s raises the alarm', (_what, tamper, alarm) => {
  test('in a round that one page plays, and the history remembers', async () => {
    const server = new Server();
    const tab = await openTab(server, tamper);
    await tab.deal();
    await tab.finish();
    expect(await tab.alarms()).toEqual([expect.stringMatching(alarm)]);
    const { rounds } = await (await openTab(server)).monitor.history();
    expect(rounds[0].failure).toMatch(alarm);
  });

  test('after a reload', async () => {
    const tab = await reloadInMidRound(new Server(), tamper);
    await tab.finish();
    expect(await tab.alarms()).toEqual([expect.stringMatching(alarm)]);
  });
});

test.each([
  ['takes five times the bet', (command) => ({ ...command, bets: [5000, 0, 500] })],
  ['plays Stand as Hit', (command) => ({ ...command, action: 'hit' })],
])('a server that %s raises the alarm, though its own record is sound', async (_what, change) => {
  const server = new Server();
  const tab = await openTab(server);
  tab.adapter.send = (command) => server.send(change(command));
  await tab.deal();
  await tab.finish();
  expect(await tab.alarms()).toHaveLength(1);
});

test('a card that was shown is checked even if the round ends elsewhere', async () => {
  const server = new Server();
  const tab = await openTab(server, inPhase('play', otherUpCard));
  await tab.deal();
  while (server.round) server.apply({ type: 'act', action: 'stand' });
  await tab.refresh();
  expect(await tab.alarms()).toEqual([expect.stringMatching(/but the seeds give/)]);
});

test('a result that a reload cut off is given to the next page, once', async () => {
  const server = new Server();
  const tab = await openTab(server);
  tab.monitor.shown = () => {};
  await tab.deal();
  await tab.finish();
  expect((await openTab(server)).last.round).toMatchObject({ returned: tab.last.round.returned });
  expect((await openTab(server)).last.round).toBeNull();
});

test('the commitment and the seed are stored before the deal is sent', async () => {
  const server = new Server();
  const tab = await openTab(server);
  let stored, sent;
  tab.adapter.send = async (command) => {
    [stored, sent] = [JSON.parse(storage.get('blackjack-table.seen')), command];
    return refuse('unavailable', '');
  };
  await tab.deal();
  expect(stored).toEqual({
    version: 1,
    notes: [{ commitment: server.account.commitment, clientSeed: sent.clientSeed }],
  });
});
