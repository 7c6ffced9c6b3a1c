import { test } from './support/server.ts';
import { expect, REAL_TIME } from './support/table.ts';

/** Runs in the page before the game: notes each sound started, and taps what reaches the speakers. */
function listen() {
  const heard = (window.heard = { contexts: [], started: [] });
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode && this instanceof DynamicsCompressorNode) {
      heard.contexts.push(this.context);
      heard.tap = connect.call(this, new AnalyserNode(this.context, { fftSize: 16384 }));
    }
    return connect.call(this, target, ...rest);
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...args) {
    if (this.buffer.length > 1) heard.started.push({ seconds: this.buffer.duration, loop: this.loop });
    start.apply(this, args);
  };
  window.level = () => {
    const samples = new Float32Array(16384);
    heard.tap?.getFloatTimeDomainData(samples);
    return Math.max(...samples.map(Math.abs));
  };
}

const started = (page) => page.evaluate(() => window.heard.started);
const state = (page) => page.evaluate(() => window.heard.contexts.map((context) => context.state).join());
const level = (page) => page.evaluate(() => window.level());

test.beforeEach(({ page }) => page.addInitScript(listen));

test(
  'nothing loads or plays before a gesture; then chips are heard, until one press mutes them',
  { tag: '@slow' },
  async ({ table, page, site }) => {
    await table.open({ settings: { soundtrack: 'waltz', musicVolume: 0 } });
    await expect.poll(() => site.requests.filter((name) => name.endsWith('.svg'))).toHaveLength(12);
    expect(site.requests.filter((name) => name.includes('sound-player'))).toEqual([]);
    expect(await state(page)).toBe('');

    const effects = async () => (await started(page)).filter(({ loop }) => !loop).length;
    await expect(async () => {
      await table.bet(100, 1);
      expect(await effects()).toBeGreaterThan(0);
    }).toPass();
    await table.press('mute');
    await expect.poll(() => state(page)).toBe('suspended');
    const before = await effects();
    await table.bet(100, 1);
    expect(await effects()).toBe(before);
  },
);

test(
  'a soundtrack loops, follows its volume, and is silent while the page is hidden',
  { tag: '@slow' },
  async ({ table, page }) => {
    await table.open({ settings: null });
    await table.press('settings');
    await page.getByRole('radio', { name: 'Sea Terrace' }).check();
    await expect.poll(() => level(page)).toBeGreaterThan(0.01);
    expect(await started(page)).toEqual([{ seconds: expect.closeTo(46.45, 1), loop: true }]);

    const setHidden = (hidden) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, hidden);
    await setHidden(true);
    await expect.poll(() => state(page)).toBe('suspended');
    await setHidden(false);
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await expect.poll(() => state(page)).toBe('running');

    await page.getByRole('slider', { name: 'Music volume' }).fill('0');
    await expect.poll(() => level(page)).toBeLessThan(0.0001);
    await page.getByRole('slider', { name: 'Music volume' }).fill('100');
    await page.getByRole('radio', { name: 'Lamplight' }).check();
    await expect.poll(async () => (await started(page)).length).toBe(2);
    await expect.poll(() => level(page)).toBeGreaterThan(0.01);
    await page.getByRole('radio', { name: 'None' }).check();
    await expect.poll(() => level(page)).toBeLessThan(0.0001);
  },
);

test.describe('in real time', () => {
  test.use(REAL_TIME);

  test(
    'a reply’s sounds are scheduled at its start, and Mute calls them off',
    { tag: '@slow' },
    async ({ table, page }) => {
      await table.open({ cards: '2S 6H 3D TC', settings: { speed: 'relaxed' } });
      await expect(async () => {
        await table.bet(100, 1);
        expect(await started(page)).not.toEqual([]);
      }).toPass();
      const cards = await page.evaluate(async () => {
        const sources = new Map();
        const { start, stop } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (when) {
          sources.set(this, { delay: when - this.context.currentTime });
          start.call(this, when);
        };
        AudioBufferSourceNode.prototype.stop = function () {
          sources.get(this).stopped = true;
          stop.call(this);
        };
        for (const action of ['deal', 'mute']) {
          document.querySelector(`[data-action=${action}]`).click();
          await new Promise((resolve) => setTimeout(resolve));
        }
        return [...sources.values()].slice(-4);
      });
      const gaps = cards.slice(1).map(({ delay }, index) => delay - cards[index].delay);
      expect(gaps).toEqual(Array(3).fill(expect.closeTo(0.24 / 0.7, 0.5)));
      expect(cards.at(-1).stopped).toBe(true);
    },
  );
});

test('a round does not wait for sound that never arrives', async ({ table, site }) => {
  site.overrides.set('assets/sound-player', new Promise(() => {}));
  await table.open({ cards: 'AS 9H KD 9C', settings: null });
  await table.bet(1000, 1);
  await table.press('deal');
  await table.expectMeters({ balance: 101500 });
  expect(site.requests.some((name) => name.includes('sound-player'))).toBe(true);
});

test.describe('after a failure', () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test(
    'a download that failed is tried again, and the music stops with the session',
    { tag: '@slow' },
    async ({ table, page, server, openRealMode }) => {
      await openRealMode({ settings: { soundtrack: 'waltz' } });
      await page.route('**/assets/*.js*', (route) => route.abort());
      await Promise.all([
        page.waitForEvent('console', (message) => message.text().includes('no sound')),
        table.bet(100),
      ]);
      await page.unrouteAll();
      await table.bet(100, 1);
      await expect.poll(() => level(page)).toBeGreaterThan(0.01);

      await server.advance(31 * 60_000);
      await table.button('deal').click();
      await table.expectPhase('error');
      await page.locator('#fault-message').click();
      await expect.poll(() => state(page)).toBe('suspended');
    },
  );
});

test(
  'the music stops when the player leaves at a reality check and there is no lobby',
  { tag: '@slow' },
  async ({ table, page }) => {
    await table.open({
      settings: { soundtrack: 'waltz' },
      config: { table: { jurisdiction: { realityCheckMinutes: 60 } } },
    });
    await table.bet(100, 1);
    await expect.poll(() => state(page)).toBe('running');
    await page.evaluate(() => {
      const { now } = Date;
      Date.now = () => now() + 3_600_000;
    });
    await table.press('clear leave');
    await expect.poll(() => state(page)).toBe('suspended');
  },
);
