// Measures the built site in Chromium, so run `npm run build` first. Name parts or a renderer to run only
// those, as in `frames webgl`. A number is how many rounds `soak` plays.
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

/** No question comes between a press and its move. */
const UNASKED = { confirmMoves: false };

const site = await serveSite({ brotli: true });
const print = (name, figure) => console.log(`${name.padEnd(60)}${figure}`);
const printAgainst = (name, figure, target, met) =>
  print(name, `${figure} (target ${target}: ${met ? 'met' : 'NOT MET'})`);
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
  const [bytes, ready] = ['bytes', 'ready'].map(median);
  printAgainst(
    'bytes until the table takes a bet',
    `${(bytes / 1000).toFixed(1)} kB`,
    '200 kB',
    bytes <= 200_000,
  );
  print('first paint, cold, 1.6 Mbit/s and 150 ms', `${median('paint')} ms`);
  printAgainst('time until the table takes a bet', `${ready} ms`, '1750 ms', ready <= 1750);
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
    const { callbacks, draws } = await renderingOver(page, 5000);
    printAgainst(
      'at rest for 5 s, with music',
      `${callbacks} frames, ${draws} draws`,
      '0',
      callbacks + draws === 0,
    );
  });
}

const SCRIPT_EVENTS = ['FireAnimationFrame', 'RunMicrotasks', 'TimerFire', 'FunctionCall'];

/**
 * From a trace, for each press that it marks: the time until the first frame, and the page thread's processor
 * time in script from each frame to the next. The last frame's runs on until the controls are ready again.
 */
function repliesIn(trace) {
  const { traceEvents } = JSON.parse(trace);
  const { pid, tid } = traceEvents.find(({ name }) => name === 'FireAnimationFrame');
  const events = traceEvents
    .filter((event) => event.pid === pid && event.tid === tid)
    .filter(({ name, ph }) => name === 'TimeStamp' || (ph === 'X' && SCRIPT_EVENTS.includes(name)))
    .sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  const replies = [];
  let reply;
  let countedUntil = 0;
  for (const { name, ts, dur, tdur = 0, args } of events) {
    if (name === 'TimeStamp') {
      if (args.data.message === 'pressed') replies.push((reply = { pressedAt: ts, frames: [] }));
      if (args.data.message === 'ready') reply = undefined;
    } else if (reply) {
      if (name === 'FireAnimationFrame') {
        reply.wait ??= (ts - reply.pressedAt) / 1000;
        reply.frames.push(0);
      }
      if (ts < countedUntil || reply.frames.length === 0) continue;
      countedUntil = ts + dur;
      reply.frames[reply.frames.length - 1] += tdur / 1000;
    }
  }
  return replies.filter(({ frames }) => frames.length > 0);
}

/** Deals, and stands until the round is over. It waits on changes, because polling would count as script. */
async function playMarkedRound() {
  const html = document.documentElement;
  const button = (action) => document.querySelector(`[data-action=${action}]`);
  for (let action = 'deal'; html.dataset.phase !== 'settled';) {
    console.timeStamp('pressed');
    button(action).click();
    await new Promise((resolve) => {
      const watcher = new MutationObserver(
        () => html.dataset.phase !== 'busy' && resolve(watcher.disconnect()),
      );
      watcher.observe(html, { attributes: true });
    });
    console.timeStamp('ready');
    action = html.dataset.phase === 'offer' ? 'decline' : 'stand';
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

async function frames(renderer) {
  // Without a GPU, WebGL manages a usual frame rate only with few pixels to fill.
  const device = renderer === 'webgl' ? { viewport: { width: 320, height: 568 } } : PHONE;
  await withPage(renderer, device, async (page, devtools) => {
    const browser = page.context().browser();
    await open(page, '', UNASKED);
    await page.waitForTimeout(4000);
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
    const [deals, moves] = [[], []];
    for (let round = 0; round < 6; round++) {
      await press(page, '0', '1', '2');
      await page.waitForTimeout(500);
      await browser.startTracing(page, { categories: ['devtools.timeline', 'v8.execute'] });
      await page.evaluate(playMarkedRound);
      const [deal, ...rest] = repliesIn(await browser.stopTracing());
      deals.push(deal);
      moves.push(...rest);
      await press(page, 'new-bet');
    }
    const { median, high } = printFrames('script a frame while dealing, CPU slowed 4×', deals);
    printAgainst(
      '  95th percentile',
      `${high.toFixed(1)} ms, ${(high / median).toFixed(1)} times the median`,
      '4 ms, or 2.5 times',
      high <= Math.max(4, 2.5 * median),
    );
    // These replies are short, so many more of their frames are a last one.
    printFrames('script a frame in the rest of the round', moves);
  });
}

function printFrames(name, replies) {
  const times = replies.flatMap((reply) => reply.frames);
  const [median, high, most] = [0.5, 0.95, 1].map((share) => percentile(times, share));
  print(
    name,
    `median ${median.toFixed(1)} ms, 95th percentile ${high.toFixed(1)} ms, most ${most.toFixed(0)} ms, of ${times.length} frames`,
  );
  // In fun mode the reply comes with the press, so this is the cost of preparing it and of locking the controls.
  const waits = replies.map(({ wait }) => wait);
  const [usual, longest] = [0.5, 1].map((share) => percentile(waits, share).toFixed(0));
  print('  from the press and its reply to the first frame', `median ${usual} ms, most ${longest} ms`);
  return { median, high };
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

/**
 * Runs the page's clocks 100 times faster. Every reply is still prepared and every step shown, but frames come
 * from a timer and only one in 25 reaches the screen, because drawing in software would take most of the time.
 */
function hurry() {
  const later = setTimeout;
  for (const clock of [Date, performance]) {
    const [now, start] = [clock.now.bind(clock), clock.now()];
    clock.now = () => start + (now() - start) * 100;
  }
  window.setTimeout = (callback, delay = 0) => later(callback, delay > 10_000 ? delay : delay / 100);
  window.requestAnimationFrame = (callback) => later(() => callback(performance.now()));
  window.cancelAnimationFrame = clearTimeout;
  const gl = WebGL2RenderingContext.prototype;
  const { clear, drawElements } = gl;
  let frames = 0;
  gl.clear = function (mask) {
    if (++frames % 25 === 0) clear.call(this, mask);
  };
  gl.drawElements = function (...args) {
    if (frames % 25 === 0) drawElements.apply(this, args);
  };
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
    await open(page, '', UNASKED);
    await page.mouse.click(160, 200); // A real gesture, so that the sound runs too.
    let played = 0;
    const heaps = [];
    for (const round of [0.1, 0.4, 0.7, 1].map((share) => Math.round(share * SOAK_ROUNDS))) {
      await page.evaluate(playRounds, round - played);
      played = round;
      await page.waitForTimeout(1500);
      await devtools.send('HeapProfiler.collectGarbage');
      const { usedSize } = await devtools.send('Runtime.getHeapUsage');
      const textures = await page.evaluate(() => window.work.textures);
      print(`after round ${round}`, `heap ${(usedSize / 1e6).toFixed(2)} MB, ${textures} textures`);
      heaps.push(usedSize);
    }
    // Until the second reading, the caches of textures and of compiled code are still filling.
    const growth = (heaps[3] - heaps[1]) / 1e6;
    printAgainst(
      'growth of the heap since the second reading',
      `${growth.toFixed(2)} MB`,
      'flat, within 0.5 MB',
      growth < 0.5,
    );
  });
}

const PARTS = { load, drawing, frames, pace, hint, soak };
const RENDERERS = ['webgl', 'canvas'];
const asked = process.argv.slice(2);
const SOAK_ROUNDS = Number(asked.find(Number) ?? 1000);
const chosen = (names) =>
  names.some((name) => asked.includes(name)) ? names.filter((name) => asked.includes(name)) : names;
try {
  const known = [...Object.keys(PARTS), ...RENDERERS];
  const unknown = asked.find((word) => !known.includes(word) && !Number(word));
  if (unknown) throw new Error(`"${unknown}" is none of ${known.join(', ')}.`);
  for (const renderer of chosen(RENDERERS)) {
    console.log(`\nThe table, on the ${renderer} renderer`);
    for (const name of chosen(Object.keys(PARTS))) await PARTS[name](renderer);
  }
} finally {
  site.close();
}
