import { randomUUID } from 'node:crypto';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { loadChecker } from '../../../src/client/fairness/check-queue.ts';
import { FairnessMonitor } from '../../../src/client/fairness/monitor.ts';
import { rulesOfTitle, TITLE_NAMES } from '../../../src/config/titles.ts';
import { refuse } from '../../../src/engine/errors.ts';
import { replaySteps } from '../../../src/engine/record.ts';
import { viewOf } from '../../../src/engine/view.ts';
import { commitmentTo, provenShoe } from '../../../src/fairness/shuffle.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { randomDeal } from '../../server/support/player.ts';
import { TABLE } from '../setting.ts';

const BETS = [1000, 0, 500];

let storage;
let warnings;
beforeEach(() => {
  vi.useFakeTimers();
  storage = new Map();
  warnings = vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.stubGlobal('localStorage', {
    getItem: (key) => storage.get(key) ?? null,
    setItem: storage.set.bind(storage),
  });
  // The same client seeds in every run, and so the same cards.
  let seeds = 0;
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(++seeds));
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** An operator's server for one account. A `bare` one leaves out every optional field. */
class Server {
  revision = 0;
  records = [];
  replies = new Map();
  round = null;

  constructor({ bare = false, rules = TABLE.rules } = {}) {
    this.bare = bare;
    this.rules = rules;
    this.table = { ...TABLE, rules };
  }

  /** Each deal uses a secret, and draws the next. */
  secretOf(round) {
    return String(round + 3).padStart(64, '0');
  }

  get account() {
    const commitment = commitmentTo(this.secretOf(this.records.length + (this.round ? 1 : 0)));
    return { balance: 100000, revision: this.revision, commitment };
  }

  async open() {
    return { ...this.account, table: this.table, round: this.round && this.view() };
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

  apply({ type, bets, sideBets, clientSeed, action }) {
    this.revision++;
    const serverSeed = this.secretOf(this.records.length);
    const proof = { commitment: commitmentTo(serverSeed), serverSeed, clientSeed };
    if (type === 'deal') this.round = { rules: this.rules, bets, sideBets, actions: [], proof };
    else this.round.actions.push(action);
    const view = this.view();
    return view.phase === 'settled' ? this.finish(view) : view;
  }

  played() {
    const shoe = provenShoe(this.round.rules.decks, this.round.proof);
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

  /** As the time-out does, or another device. */
  playOut() {
    while (this.round)
      this.apply({ type: 'act', action: this.view().phase === 'offer' ? 'decline' : 'stand' });
  }

  voidRound(damage) {
    this.revision++;
    const view = { ...this.view(), sideBets: undefined };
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
  const monitor = new FairnessMonitor(adapter, {
    seedWords: () => '',
    onAlarm: (failure) => alarms.push(failure),
    onUnchecked: (unchecked) => (tab.unchecked = unchecked),
  });
  const tab = {
    monitor,
    adapter,
    unchecked: false,
    async refresh() {
      tab.last = await monitor.open();
      if (tab.last.round) monitor.shown();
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
      await loadChecker();
      await vi.advanceTimersByTimeAsync(0);
      return alarms.map(({ message }) => message);
    },
    causes: () => alarms.map(({ cause }) => cause),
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
    server.playOut();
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
  ])(
    'when the history %s, and a round that needs it is unchecked until it is back',
    async (_how, history) => {
      const server = Object.assign(new Server(options), { history });
      const first = await openTab(server);
      await first.deal();
      server.apply({ type: 'act', action: 'stand' });
      await first.refresh();
      await first.finish();
      expect([await first.alarms(), first.unchecked]).toEqual([[], true]);
      const reloaded = await openTab(server);
      expect([await reloaded.alarms(), reloaded.unchecked]).toEqual([[], true]);
      delete server.history;
      await vi.advanceTimersByTimeAsync(2000);
      expect([await reloaded.alarms(), reloaded.unchecked, first.unchecked]).toEqual([[], false, false]);
    },
  );

  test('after a reload, which needs no history either', async () => {
    const tab = await reloadInMidRound(new Server(options));
    await tab.finish();
    expect([await tab.alarms(), tab.unchecked, tab.adapter.history.mock.calls]).toEqual([[], false, []]);
  });

  test('when two devices play by turns, and other things raise the revision too', async () => {
    const server = new Server(options);
    const tab = await openTab(server);
    for (let turn = 0; server.records.length < 40; turn++) {
      if (turn % 3 === 0) {
        const action = server.round && server.view().actions.at(turn % 2 ? 0 : -1);
        server.apply({ type: action ? 'act' : 'deal', action, bets: [200, 400, 600], clientSeed: `${turn}` });
      }
      server.revision += turn % 2;
      await tab.refresh();
      await (tab.inPlay() ? tab.move() : tab.deal());
    }
    expect([await tab.alarms(), tab.unchecked]).toEqual([[], false]);
    const { rounds } = await tab.monitor.history();
    expect(rounds.filter(({ failure }) => failure)).toEqual([]);
    expect(rounds.filter(({ sent }) => sent?.moves.length > 0).length).toBeGreaterThan(20);
  });
});

const DISHONEST = [
  ['a card in play', inPhase('play', otherUpCard), /but the seeds give/, 'cards'],
  ['a card at the end', inPhase('settled', otherUpCard), /but the seeds give/, 'cards'],
  [
    'the return',
    inPhase('settled', ({ returned }) => ({ returned: returned + 2 })),
    /round.returned is/,
    'payout',
  ],
  ['the refund', inPhase('settled', () => ({ phase: 'void', returned: 2 })), /returned is 2/, 'payout'],
  ['the proof', inPhase('settled', () => ({ proof: undefined })), /no proof/, 'no-proof'],
  ...[
    ['commitment', 'ab'.repeat(32), /as seen before the bet/, 'commitment'],
    ['serverSeed', 'ab'.repeat(32), /The secret hashes to/, 'secret'],
    ['clientSeed', 'another', /as sent with the bet/, 'client-seed'],
  ].map(([field, value, ...expected]) => [
    `the ${field}`,
    inPhase('settled', ({ proof }) => ({ proof: { ...proof, [field]: value } })),
    ...expected,
  ]),
];

describe.each(DISHONEST)('a server that changes %s raises the alarm', (_what, tamper, alarm, cause) => {
  test('in a round that one page plays, and the history remembers', async () => {
    const server = new Server();
    const tab = await openTab(server, tamper);
    await tab.deal();
    await tab.finish();
    expect(await tab.alarms()).toEqual([expect.stringMatching(alarm)]);
    const { rounds } = await (await openTab(server)).monitor.history();
    expect(tab.causes()).toEqual([cause]);
    expect(rounds[0].failure).toEqual({ cause, message: expect.stringMatching(alarm) });
  });

  test('after a reload', async () => {
    const tab = await reloadInMidRound(new Server(), tamper);
    await tab.finish();
    expect(await tab.alarms()).toEqual([expect.stringMatching(alarm)]);
  });
});

/** Each leaves a record that is sound in itself. */
const CHEATS = {
  'takes five times the bet': (server, command) => server.send({ ...command, bets: [5000, 0, 500] }),
  'plays Stand as Hit': (server, command) => server.send({ ...command, action: 'hit' }),
  'deals under other rules than it showed'(server, command) {
    server.rules = { ...TABLE.rules, doubleAfterSplit: false };
    return server.send(command);
  },
  async 'adds a move of its own to the reply'(server, command) {
    const reply = await server.send(command);
    if (!server.round) return reply;
    const round = server.apply({ type: 'act', action: 'stand' });
    return { ...reply, ...server.account, round };
  },
};

describe.each(Object.entries(CHEATS))('a server that %s is found out', (what, cheat) => {
  /** It cheats only in the first page, so what follows can tell only from what that page stored. */
  async function cheatedTab(options) {
    const server = new Server(options);
    const tab = await openTab(server);
    tab.adapter.send = (command) => cheat(server, command);
    await tab.deal();
    if (what.includes('Stand')) await tab.act('stand');
    return { server, tab };
  }

  test.each([{}, { bare: true }])(
    'when the time-out ends the round after a reload, given %j',
    async (options) => {
      const { server } = await cheatedTab(options);
      server.playOut();
      expect(await (await openTab(server)).alarms()).toEqual([expect.stringMatching(/what was sent/)]);
    },
  );

  test('by the history, though no page saw the round end', async () => {
    const { server } = await cheatedTab();
    server.playOut();
    server.apply({ type: 'deal', bets: BETS, clientSeed: 'elsewhere' });
    const { rounds } = await (await openTab(server)).monitor.history();
    expect(rounds.at(-1).failure.message).toMatch(/what was sent/);
  });

  test('by the page that plays on after a reload, or its history', async () => {
    const { server } = await cheatedTab();
    const tab = await openTab(server);
    await tab.finish();
    // These cards are the same under both rules, so only the record differs.
    expect(await tab.alarms()).toHaveLength(what.includes('rules') ? 0 : 1);
    expect((await tab.monitor.history()).rounds[0].failure).toBeDefined();
  });
});

test.each([{}, { bare: true }])(
  'a changed move is found in a round that another device dealt, given %j',
  async (options) => {
    const server = new Server(options);
    server.apply({ type: 'deal', bets: BETS, clientSeed: 'elsewhere' });
    const first = await openTab(server);
    first.adapter.send = (command) => CHEATS['plays Stand as Hit'](server, command);
    await first.act('stand');
    const tab = await openTab(server);
    await tab.finish();
    expect(await tab.alarms()).toEqual([expect.stringMatching(/actions.0. is "hit", and should be "stand"/)]);
  },
);

test('a changed move is found though the server then gives the round other names', async () => {
  const server = new Server();
  const first = await openTab(server);
  await first.send({ type: 'deal', bets: [1000, 1000, 1000] });
  first.adapter.send = (command) => CHEATS['plays Stand as Hit'](server, command);
  await first.act('stand');
  const renamed = async (answer) => ({ ...(await answer), commitment: 'ab'.repeat(32) });
  const tab = await openTab(
    {
      open: () => renamed(server.open()),
      send: (command) => renamed(server.send(command)),
      history: () => server.history(),
    },
    (round) => ({ ...round, id: 'another' }),
  );
  await tab.finish();
  expect(await tab.alarms()).toEqual([expect.stringMatching(/Card 3 of hand 1/)]);
});

test('a changed move is found though the server has turned the revision back', async () => {
  const server = Object.assign(new Server(), { revision: 100 });
  const tab = await openTab(server);
  await tab.deal();
  server.revision = 50;
  await tab.refresh();
  tab.adapter.send = (command) => CHEATS['plays Stand as Hit'](server, command);
  await tab.act('stand');
  server.playOut();
  await tab.refresh();
  expect(await tab.alarms()).toEqual([expect.stringMatching(/actions.0. is "hit", and should be "stand"/)]);
});

test.each([
  ['the bets', [], 1000, /returned 1000 of the 1500/],
  ['a double', ['double'], 1500, /returned 1500 of the 2500/],
])('a void round that does not refund %s raises the alarm', async (_what, actions, refund, alarm) => {
  const server = new Server();
  const tab = await openTab(
    server,
    inPhase('void', () => ({ staked: refund, returned: refund })),
  );
  await tab.deal();
  for (const action of actions) await tab.act(action);
  server.apply = () => server.voidRound();
  await tab.act('stand');
  expect([await tab.alarms(), tab.causes()]).toEqual([[expect.stringMatching(alarm)], ['refund']]);
});

test('a failure that the release stored, with no cause, is still shown', async () => {
  const server = new Server();
  const { id } = server.apply({ type: 'deal', bets: BETS, clientSeed: 'released' });
  server.playOut();
  const notes = [{ id, clientSeed: 'released', returned: 0, fault: 'The round has no proof.' }];
  storage.set('blackjack-table.seen', JSON.stringify({ version: 1, notes }));
  const { rounds } = await (await openTab(server)).monitor.history();
  expect(rounds[0].failure).toEqual({ message: 'The round has no proof.' });
});

test('a round that the release dealt is finished and verified from what that stored', async () => {
  const server = new Server();
  const seen = { commitment: server.account.commitment, clientSeed: 'released' };
  const { id } = server.apply({ type: 'deal', bets: BETS, clientSeed: seen.clientSeed });
  storage.set('blackjack-table.seen', JSON.stringify({ version: 1, notes: [{ ...seen, id }] }));
  const tab = await openTab(server);
  await tab.finish();
  expect([await tab.alarms(), tab.unchecked]).toEqual([[], false]);
  expect((await tab.monitor.history()).rounds).toMatchObject([{ seen, failure: undefined }]);
});

test.each([
  ['is still in play', () => {}],
  ['has ended', (server) => server.playOut()],
])('a deal that got no reply is checked against its bets, if the round %s', async (_state, goOn) => {
  const server = new Server();
  const tab = await openTab(server);
  const { send } = tab.adapter;
  tab.adapter.send = (command) =>
    CHEATS['takes five times the bet'](server, command).then(() => refuse('unavailable', ''));
  await tab.deal();
  tab.adapter.send = send;
  goOn(server);
  await tab.refresh();
  await tab.finish();
  expect([tab.last.round.phase, await tab.alarms()]).toEqual([
    'settled',
    [expect.stringMatching(/bets.0. is 5000/)],
  ]);
});

test('a changed move is found after a deal that got no reply, though no page saw the round end', async () => {
  const server = new Server();
  const tab = await openTab(server);
  tab.adapter.send = (command) => server.send(command).then(() => refuse('unavailable', ''));
  await tab.deal();
  await tab.refresh();
  tab.adapter.send = (command) => CHEATS['plays Stand as Hit'](server, command);
  await tab.act('stand');
  server.playOut();
  const reloaded = await openTab(server);
  expect(await reloaded.alarms()).toEqual([expect.stringMatching(/should be "stand"/)]);
  expect((await reloaded.monitor.history()).rounds[0].failure.message).toMatch(/should be "stand"/);
});

test('a round that ended unseen while the history was down is unchecked, and then checked and shown', async () => {
  const server = new Server();
  const tab = await openTab(server, inPhase('play', otherUpCard));
  await tab.deal();
  server.playOut();
  server.history = async () => refuse('unavailable', '');
  await tab.refresh();
  expect([tab.last.round, await tab.alarms(), tab.unchecked]).toEqual([null, [], true]);
  delete server.history;
  await vi.advanceTimersByTimeAsync(2000);
  expect([await tab.alarms(), tab.unchecked]).toEqual([[expect.stringMatching(/but the seeds give/)], false]);
  await tab.refresh();
  expect(tab.last.round.phase).toBe('settled');
});

describe('where storage is blocked', () => {
  const newFrame = () =>
    vi.stubGlobal('history', { state: null, replaceState: (state) => (history.state = state) });
  beforeEach(() => {
    vi.stubGlobal('localStorage', undefined);
    newFrame();
  });

  test('a round that ends during a reload is shown once, and verified', async () => {
    const server = new Server();
    await (await openTab(server)).deal();
    server.playOut();
    expect((await openTab(server)).last.round.phase).toBe('settled');
    const tab = await openTab(server);
    expect(tab.last.round).toBeNull();
    expect((await tab.monitor.history()).rounds).toMatchObject([{ seen: {}, failure: undefined }]);
  });

  test.each([
    ['shows one that has just ended', 10, 'player', 'settled'],
    ['shows one that the time-out ended', 9000, 'timeout', 'settled'],
    ['leaves one that the player ended long ago', 9000, 'player', undefined],
  ])('a new frame %s', async (_name, secondsAgo, endedBy, phase) => {
    const server = new Server();
    await (await openTab(server)).deal();
    server.playOut();
    Object.assign(server.records[0], {
      endedBy,
      finishedAt: new Date(Date.now() - secondsAgo * 1000).toISOString(),
    });
    newFrame();
    expect((await openTab(server)).last.round?.phase).toBe(phase);
    expect((await openTab(server)).last.round).toBeNull();
  });
});

test('a card that was shown is checked even if the round ends elsewhere', async () => {
  const server = new Server();
  const tab = await openTab(server, inPhase('play', otherUpCard));
  await tab.deal();
  server.playOut();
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

test('the commitment, the seed, the rules and the bets are stored before the deal is sent', async () => {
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
    notes: [
      {
        commitment: server.account.commitment,
        clientSeed: sent.clientSeed,
        sent: { rules: TABLE.rules, bets: BETS, moves: [] },
      },
    ],
  });
});

test.each(TITLE_NAMES)(
  'an honest server raises no alarm at %s, in two tabs or in the history',
  async (title) => {
    const server = new Server({ rules: rulesOfTitle(title) });
    const tabs = [await openTab(server), await openTab(server)];
    const random = seededRandom(1);
    for (let turn = 0; server.records.length < 12; turn++) {
      const tab = tabs[turn % 7 === 0 ? 0 : 1];
      await tab.refresh();
      await (tab.inPlay() ? tab.move() : tab.send(randomDeal(server.revision, random, server.rules)));
    }
    const failures = (await tabs[0].monitor.history()).rounds.flatMap(({ failure }) => failure ?? []);
    expect([await tabs[0].alarms(), await tabs[1].alarms(), failures]).toEqual([[], [], []]);
  },
);

describe('at a table with side bets', () => {
  const rules = rulesOfTitle('side-bets');
  const sideBets = { pairs: [100, 0, 100] };

  async function dealt(cheat = {}, tamper = undefined) {
    const server = new Server({ rules });
    const tab = await openTab(server, tamper);
    tab.adapter.send = async (command) => {
      const reply = await server.send({ ...command, ...cheat });
      return tamper ? { ...reply, round: tamper(reply.round) } : reply;
    };
    await tab.send({ type: 'deal', bets: BETS, sideBets });
    return { server, tab };
  }

  test.each([
    ['drops them', undefined],
    ['adds one', { ...sideBets, poker: [100, 0, 0] }],
    ['raises one', { pairs: [200, 0, 100] }],
    ['moves them to the other kind', { poker: sideBets.pairs }],
  ])('a server that %s is found out, by the page that plays and by the next', async (_what, played) => {
    const { tab } = await dealt({ sideBets: played });
    await tab.finish();
    expect(await tab.alarms()).toEqual([expect.stringMatching(/round.sideBets/)]);

    storage.clear();
    const { server } = await dealt({ sideBets: played });
    server.playOut();
    expect(await (await openTab(server)).alarms()).toEqual([
      expect.stringMatching(/what was sent: sideBets/),
    ]);
  });

  test('a result that is shown at the deal, and not paid at the end, raises the alarm', async () => {
    const won = ({ sideBets }) => ({ sideBets: sideBets.map((bet) => ({ ...bet, returned: 2600 })) });
    const { tab } = await dealt({}, inPhase('play', won));
    await tab.finish();
    expect(await tab.alarms()).toEqual([expect.stringMatching(/sideBets.0..returned is 2600/)]);
  });

  test.each([
    [1700, []],
    [1500, [expect.stringMatching(/returned 1500 of the 1700/)]],
  ])('a void round must refund the side stakes too, given %i', async (refund, alarms) => {
    const { server, tab } = await dealt(
      {},
      inPhase('void', () => ({ staked: refund, returned: refund })),
    );
    server.apply = () => server.voidRound();
    await tab.act('stand');
    expect(await tab.alarms()).toEqual(alarms);
    const [{ events }] = (await tab.monitor.history()).rounds;
    expect(events.map(({ type }) => type)).not.toContain('side-bets');
  });
});
