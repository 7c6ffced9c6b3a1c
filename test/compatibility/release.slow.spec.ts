import { mkdirSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import * as v from 'valibot';
import { blockPlayer, unblockPlayer } from '../../src/server/backoffice/players.ts';
import { pageConfig, ServerConfigSchema } from '../../src/server/config.ts';
import { seededRandom } from '../engine/random-play.ts';
import { STAFF } from '../server/backoffice/actor.ts';
import { httpAdapter, playAtRandom } from '../server/support/player.ts';
import { startServer } from '../server/support/start-server.ts';
import { current } from './support/build.ts';
import { VERSIONS } from './support/fixtures.ts';
import { button, deal, finishRound, hostSite, openHistory, press } from './support/page.ts';
import { BUILD_MS, buildRelease } from './support/release.ts';

const ROUNDS = 4;

for (const fixtures of VERSIONS) {
  test.describe(`the ${fixtures.version} release, built from git`, () => {
    // One worker, so that the release is built once.
    test.describe.configure({ mode: 'default', timeout: 300_000 });
    const builds = { current };
    const cleanUps = [];

    test.beforeAll(async () => {
      test.setTimeout(BUILD_MS);
      builds.released = await buildRelease(fixtures.json('release.json').commit);
    });

    test.afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));

    async function host(build, config) {
      const site = await hostSite(build, config);
      cleanUps.push(site.close);
      return site;
    }

    test("the released page stops at a title's session, and plays on at the classic table", async ({
      page,
      request,
    }, info) => {
      const server = await current.serve(['--demo', '--data', info.outputPath('data')]);
      cleanUps.push(server.stop);
      const site = await host(builds.released, { apiUrl: server.url });
      const tokenAt = async (table) =>
        (await (await request.post(`${server.url}/demo/players`, { data: { player: 'ana', table } })).json())
          .token;
      await page.addInitScript(() => (localStorage['blackjack-table.settings'] = '{ "speed": "turbo" }'));

      const token = await tokenAt('multihand');
      await page.goto(`${site.url}/?mode=real&token=${token}`);
      await expect(page.getByRole('alert')).toContainText('rules.boxes');
      await expect(button(page, 'deal')).toBeHidden();

      // The history then holds a round that this page cannot read.
      const adapter = httpAdapter(server.url, token);
      const { rules } = (await adapter.open()).table;
      await playAtRandom(adapter.send, seededRandom(1), (rounds) => rounds < 1, rules);
      await page.goto(`${site.url}/?mode=real&token=${await tokenAt('classic')}`);
      await deal(page, [0]);
      await finishRound(page, ['decline', 'stand']);
      expect((await adapter.history()).rounds).toHaveLength(2);
    });

    test('the released page plays in Britain and Malta, and takes no stake under a block or session limits', async ({
      page,
    }) => {
      const tables = {
        britain: { jurisdiction: { profile: 'GB', minRoundSeconds: 0 } },
        malta: { jurisdiction: 'MT' },
      };
      const server = await startServer({ config: { tables } });
      cleanUps.push(server.close);
      // While servers are being replaced, an old page may get its config.json from a new one.
      const served = pageConfig(v.parse(ServerConfigSchema, { tables }), false);
      const site = await host(builds.released, { ...served, apiUrl: server.url });
      async function open(table) {
        const { token } = await server.mint({ player: 'ana', table });
        await page.goto(`${site.url}/?mode=real&token=${token}`);
        return httpAdapter(server.url, token);
      }
      await page.emulateMedia({ reducedMotion: 'reduce' });
      await page.addInitScript(() => (localStorage['blackjack-table.settings'] = '{ "speed": "turbo" }'));
      for (const table of ['britain', 'malta']) {
        await open(table);
        await deal(page, [0]);
        await finishRound(page);
      }

      const block = { player: 'ana', reason: 'A test' };
      await blockPlayer(server.database, undefined, block, STAFF);
      await deal(page, [0]);
      await expect(page.getByText('no new round can start').first()).toBeVisible();
      await unblockPlayer(server.database, undefined, block, STAFF);

      const adapter = await open('malta');
      await expect(button(page, 'deal')).toBeVisible();
      await server.reload({ tables: { ...tables, malta: { jurisdiction: 'ES' } } });
      await page.locator('[data-box="0"]').click();
      await button(page, 'deal').click();
      await expect(page.locator('html')).toHaveAttribute('data-phase', 'error');
      await page.reload();
      await expect(page.getByRole('alert')).toContainText('settings.sessionLimits');
      expect((await adapter.history()).rounds).toHaveLength(2);
      expect((await adapter.open()).round).toBeNull();
    });

    for (const [one, other] of [
      ['released', 'current'],
      ['current', 'released'],
    ]) {
      test(`the ${one} page plays on the ${other} server`, async ({ page, request }, info) => {
        const data = info.outputPath('data');
        mkdirSync(data);
        const config = fixtures.path('config/server.json');
        const server = await builds[other].serve(['--demo', '--data', data, '--config', config]);
        cleanUps.push(server.stop);
        const site = await host(builds[one], { apiUrl: server.url });
        const post = async (path, data, headers) =>
          (await request.post(server.url + path, { data, headers })).json();
        const errors = [];
        page.on('pageerror', (error) => errors.push(error.message));
        page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
        await page.addInitScript(() => (localStorage['blackjack-table.settings'] = '{ "speed": "turbo" }'));

        const { token } = await post('/demo/players', { table: 'main' });
        await page.goto(`${site.url}/?mode=real&token=${token}`);
        for (let round = 0; round < ROUNDS; round++) {
          await deal(page, [0, 1, 2]);
          if (round === 0 && !(await button(page, 'new-bet').isVisible())) {
            await page.reload();
            await expect(page.locator('html')).toHaveAttribute('data-phase', /offer|play/);
          }
          await finishRound(page, ['accept', 'split', 'double', 'stand']);
        }

        const { balance } = await post('/v1/session', {}, { authorization: `Bearer ${token}` });
        await expect(page.locator('[data-meter="balance"]')).toHaveAttribute('data-amount', `${balance}`);
        await openHistory(page);
        await expect(page.locator('[data-check="passed"]')).toHaveCount(ROUNDS);

        // A session that has a sitting is understood too.
        const unusual = await post('/demo/players', { table: 'britain' });
        await page.goto(`${site.url}/?mode=real&token=${unusual.token}`);
        await expect(page.locator('[data-figure="net"]')).toHaveAttribute('data-amount', '0');
        expect(errors).toEqual([]);
      });

      test(`the ${one} embedding module drives the ${other} page`, async ({ page }) => {
        const [lobby, game] = [await host(builds[one], {}), await host(builds[other], { preview: true })];
        await page.goto(`${lobby.url}/host.html`);
        await page.evaluate(async (url) => {
          const { mount } = await import(`${location.origin}/embed.js`);
          window.game = mount(document.body, { url, mode: 'preview', cards: 'AS,9H,KD,9C' });
          window.events = [];
          for (const name of ['ready', 'roundStarted', 'roundEnded', 'paused', 'error']) {
            window.game.on(name, (event) => window.events.push(event));
          }
        }, game.url);

        const frame = page.frameLocator('iframe');
        await deal(frame, [0]);
        await press(frame, 'new-bet');
        await page.evaluate(() => window.game.pause());

        const mode = 'preview';
        await expect
          .poll(() => page.evaluate(() => window.events))
          .toMatchObject([
            { type: 'ready', mode, balance: 100_000, currency: 'EUR', decimals: 2, lang: 'en' },
            { type: 'roundStarted', mode, staked: 100, balance: 99_900, resumed: false },
            { type: 'roundEnded', mode, staked: 100, returned: 250, balance: 100_150 },
            { type: 'paused', mode },
          ]);
      });
    }
  });
}
