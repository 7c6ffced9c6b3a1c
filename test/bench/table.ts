// Measures the built site in Chromium, so run `npm run build` first. Name parts to run only those.
import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/browser.ts';
import { SIX_HANDS } from '../client/hard-rounds.ts';
import { countRendering, renderingOver } from '../e2e/support/render-counters.ts';
import { serveSite } from '../e2e/support/site.ts';

const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2 };
const SLOW_NETWORK = {
  offline: false,
  latency: 150,
  downloadThroughput: 1_600_000 / 8,
  uploadThroughput: 750_000 / 8,
};

const site = await serveSite({ brotli: true });
const print = (name, figure) => console.log(`${name.padEnd(60)}${figure}`);
const percentile = (samples, share) =>
  samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1];

async function withPage(renderer, device, use) {
  const browser = await chromium.launch(launchOptions(renderer));
  try {
    const page = await browser.newPage(device);
    // tsx names functions through a helper, which the code sent to the page then needs too.
    await page.addInitScript('window.__name = (fn) => fn');
    return await use(page, await page.context().newCDPSession(page));
  } finally {
    await browser.close();
  }
}

const atRest = (page) =>
  page.waitForFunction(() => !/busy|loading/.test(document.documentElement.dataset.phase), null, {
    polling: 50,
  });

async function open(page, query = '', settings = {}) {
  await page.addInitScript(
    (stored) => (localStorage['blackjack-table.settings'] = stored),
    JSON.stringify(settings),
  );
  await page.goto(`${site.url}?lang=ro${query}`);
  await atRest(page);
}

async function press(page, ...selectors) {
  for (const selector of selectors) {
    await page
      .locator(/^\d$/.test(selector) ? `[data-box="${selector}"]` : `[data-action="${selector}"]`)
      .dispatchEvent('click');
    await atRest(page);
  }
}

const arranged = (cards) => `&mode=preview&cards=${cards.split(/\s+/).join()}`;

function notePhases() {
  window.phases = [];
  new MutationObserver(() => {
    const { phase } = document.documentElement.dataset;
    if (phase === window.phases.at(-1)?.phase) return;
    const noted = { phase };
    window.phases.push(noted);
    // After any frame that the same change draws, whichever of the two the page asked for first.
    queueMicrotask(() => (noted.time = performance.now()));
  }).observe(document, { subtree: true, attributeFilter: ['data-phase'] });
}

async function loadOnce(renderer) {
  return withPage(renderer, PHONE, async (page, devtools) => {
    await devtools.send('Network.enable');
    await devtools.send('Network.emulateNetworkConditions', SLOW_NETWORK);
    await page.addInitScript(notePhases);
    await open(page);
    return page.evaluate(() => {
      const ready = window.phases.find(({ phase }) => phase === 'betting').time;
      const files = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
      const before = files.filter(({ responseEnd }) => responseEnd <= ready);
      return {
        ready,
        paint: performance.getEntriesByName('first-contentful-paint')[0].startTime,
        bytes: before.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
      };
    });
  });
}

async function load(renderer) {
  await loadOnce(renderer); // The server compresses each file at its first request.
  const runs = [];
  for (let run = 0; run < 5; run++) runs.push(await loadOnce(renderer));
  const median = (field) =>
    Math.round(
      percentile(
        runs.map((run) => run[field]),
        0.5,
      ),
    );
  print('bytes until the table takes a bet', median('bytes'));
  print('first paint, cold, 1.6 Mbit/s and 150 ms', `${median('paint')} ms`);
  print('time until the table takes a bet', `${median('ready')} ms`);
}

async function drawing(renderer) {
  await withPage(renderer, PHONE, async (page) => {
    await page.addInitScript(countRendering);
    await open(page, arranged(SIX_HANDS.cards), { speed: 'turbo', soundtrack: 'lounge' });
    await press(page, '0', '1', '2', 'deal', ...SIX_HANDS.actions.split(' '));
    if (renderer === 'webgl')
      print(
        'most draw calls in a frame, six hands and 35 cards',
        await page.evaluate(() => window.work.mostDrawsInAFrame),
      );
    await renderingOver(page, 1000);
    print('at rest for 5 s, with music', JSON.stringify(await renderingOver(page, 5000)));
  });
}

const SCRIPT_EVENTS = ['FireAnimationFrame', 'RunMicrotasks', 'TimerFire', 'FunctionCall'];

/** From a trace: the page thread's processor time in script, from each animation frame to the next. */
function scriptPerFrame(trace) {
  const { traceEvents } = JSON.parse(trace);
  const { pid, tid } = traceEvents.find(({ name }) => name === 'FireAnimationFrame');
  const script = traceEvents
    .filter(
      (event) =>
        event.pid === pid && event.tid === tid && event.ph === 'X' && SCRIPT_EVENTS.includes(event.name),
    )
    .sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  const times = [];
  let countedUntil = 0;
  for (const { name, ts, dur, tdur = 0 } of script) {
    if (name === 'FireAnimationFrame') times.push(0);
    if (ts < countedUntil || times.length === 0) continue;
    countedUntil = ts + dur;
    times[times.length - 1] += tdur / 1000;
  }
  return times;
}

async function frames(renderer) {
  // Without a GPU, WebGL manages a usual frame rate only with few pixels to fill.
  const device = renderer === 'webgl' ? { viewport: { width: 320, height: 568 } } : PHONE;
  await withPage(renderer, device, async (page, devtools) => {
    const browser = page.context().browser();
    await open(page);
    await page.waitForTimeout(4000);
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
    const times = [];
    for (let round = 0; round < 6; round++) {
      await press(page, '0', '1', '2');
      await page.waitForTimeout(500);
      await browser.startTracing(page, { categories: ['devtools.timeline', 'v8.execute'] });
      // Waits on a change and not by polling, which would count as script.
      await page.evaluate(
        () =>
          new Promise((resolve) => {
            const html = document.documentElement;
            document.querySelector('[data-action=deal]').click();
            new MutationObserver(() => html.dataset.phase !== 'busy' && resolve()).observe(html, {
              attributes: true,
            });
          }),
      );
      times.push(...scriptPerFrame(await browser.stopTracing()));
      while ((await page.locator('[data-action=new-bet]').count()) === 0) {
        await press(page, (await page.locator('[data-action=decline]').count()) > 0 ? 'decline' : 'stand');
      }
      await press(page, 'new-bet');
    }
    const [median, high] = [0.5, 0.95].map((share) => percentile(times, share).toFixed(1));
    print(
      'script a frame while dealing, CPU slowed 4×',
      `median ${median} ms, 95th percentile ${high} ms, of ${times.length} frames`,
    );
  });
}

async function pace(renderer) {
  await withPage(renderer, PHONE, async (page) => {
    await page.addInitScript(notePhases);
    await open(page, arranged('2S 4H AD 9C AS AH AC'));
    await press(page, '1', 'deal');
    const [pressed, dealt] = (await page.evaluate(() => window.phases)).slice(-2);
    print('a one-box deal at normal speed', `${Math.round(dealt.time - pressed.time)} ms`);
  });
}

async function hint(renderer) {
  await withPage(renderer, PHONE, async (page) => {
    await open(page, arranged('2S 2H 2D AC 2C 2S 2H 9C'), { speed: 'turbo', muted: true });
    await press(page, '0', '1', '2', 'deal');
    const times = [];
    for (const next of ['decline', 'decline', 'decline', 'stand', 'stand', 'stand']) {
      times.push(
        await page.evaluate(() => {
          const started = performance.now();
          document.querySelector('[data-action=hint]').click();
          return new Promise((resolve) =>
            new MutationObserver(
              () =>
                document.querySelector('[data-worth]') && resolve(Math.round(performance.now() - started)),
            ).observe(document.body, { subtree: true, childList: true }),
          );
        }),
      );
      await press(page, next);
    }
    print(
      'hint, press to figures, three pairs of twos against an ace',
      `first ${times[0]} ms, then ${times.slice(1).join(', ')} ms`,
    );
  });
}

/** Runs the page's clocks 100 times faster. Every tween is still made, started and ended. */
function hurry() {
  const [now, later, start] = [Date.now, setTimeout, Date.now()];
  Date.now = () => start + (now() - start) * 100;
  window.setTimeout = (callback, delay = 0) => later(callback, delay > 10_000 ? delay : delay / 100);
  window.__PIXI_RENDERER_INIT__ = (renderer) => (window.renderer = renderer);
}

async function playRounds(count) {
  const click = (selector) => document.querySelector(`${selector}:enabled`)?.click();
  const act = (action) => click(`[data-action=${action}]`);
  for (let played = 0; ; await new Promise((resolve) => setTimeout(resolve))) {
    const { phase } = document.documentElement.dataset;
    if (phase === 'error') throw new Error(document.body.innerText);
    if (phase === 'betting' && played === count) return;
    if (phase === 'betting')
      for (const selector of [`[data-box="${played % 3}"]`, '[data-action=deal]']) click(selector);
    if (phase === 'offer') act('accept');
    if (phase === 'play') act(['split', 'double', 'hit', 'stand', 'stand'][Math.floor(Math.random() * 5)]);
    if (phase === 'settled') {
      played++;
      act('new-bet');
    }
  }
}

async function soak(renderer) {
  if (renderer !== 'webgl') return;
  await withPage(renderer, { viewport: { width: 320, height: 568 } }, async (page, devtools) => {
    await page.addInitScript(countRendering);
    await page.addInitScript(hurry);
    await open(page);
    await page.mouse.click(160, 200); // A real gesture, so that the sound runs too.
    let played = 0;
    for (const round of [100, 400, 700, 1000]) {
      await page.evaluate(playRounds, round - played);
      played = round;
      await page.waitForTimeout(1500);
      await devtools.send('HeapProfiler.collectGarbage');
      const { usedSize } = await devtools.send('Runtime.getHeapUsage');
      const counts = await page.evaluate(() => {
        const count = ({ children }) => children.reduce((sum, child) => sum + count(child), 1);
        return `${window.work.textures} textures, ${count(window.renderer.lastObjectRendered)} scene objects`;
      });
      print(`after round ${round}`, `heap ${(usedSize / 1e6).toFixed(2)} MB, ${counts}`);
    }
  });
}

const PARTS = { load, drawing, frames, pace, hint, soak };
const asked = process.argv.slice(2);
try {
  for (const renderer of ['webgl', 'canvas']) {
    console.log(`\nThe table, on the ${renderer} renderer`);
    for (const [name, part] of Object.entries(PARTS))
      if (asked.length === 0 || asked.includes(name)) await part(renderer);
  }
} finally {
  site.close();
}
