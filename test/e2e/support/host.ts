import { readFileSync } from 'node:fs';
import { test as base } from './server.ts';
import { serveSite } from './site.ts';
import { expect } from './table.ts';

/** The first block of a kind in a page of the manual, after an optional heading. */
export function codeBlockIn(file, kind, heading = '') {
  const text = readFileSync(file, 'utf8');
  return new RegExp('```' + kind + '\n(.*?)\n```', 's').exec(text.slice(text.indexOf(heading)))[1];
}

/** An operator's page, on an origin of its own. */
class Host {
  constructor(page, table, site) {
    Object.assign(this, { page, table, site, origin: new URL(site.url).origin });
  }

  async show(body) {
    this.site.overrides.set(
      'host.html',
      `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">${body}`,
    );
    await this.page.goto(`${this.site.url}host.html`);
  }

  /** Mounts a game as `window[name]`, whose events gather in `window.heard[name]`. `first` runs on it at once. */
  async mount({
    name = 'game',
    ignoredEvents = ['link'],
    first = '',
    from,
    phase = 'betting',
    cards,
    ...options
  } = {}) {
    if (!this.page.url().endsWith('host.html')) await this.show('');
    const url = options.url ?? this.table.site.url;
    await this.page.evaluate(
      async ([module, name, options, ignoredEvents, first]) => {
        const { mount } = await import(module);
        const place = Object.assign(document.createElement('div'), {
          id: `${name}-place`,
          style: 'height:100vh',
        });
        document.body.append(place);
        const game = (window[name] = mount(place, options));
        const heard = ((window.heard ??= {})[name] = []);
        const events =
          'ready roundStarted roundEnded balanceChanged paused resumed realityCheck limitsSet limitNear limitReached blocked cashier exit link error';
        for (const event of events.split(' '))
          if (!ignoredEvents.includes(event)) game.on(event, (detail) => heard.push(detail));
        new Function('game', first)(game);
      },
      [
        `${from ?? url}embed.js`,
        name,
        { url, ...(cards && { mode: 'preview', cards: cards.split(' ') }), ...options },
        ignoredEvents,
        first,
      ],
    );
    await this.useFrame(`#${name}-place iframe`);
    if (phase) await this.table.expectPhase(phase);
  }

  async useFrame(selector) {
    this.table.game = await (await this.page.waitForSelector(selector)).contentFrame();
  }

  events(name = 'game') {
    return this.page.evaluate((name) => window.heard[name], name);
  }

  /** All that the host has heard so far, in order. */
  async expectEvents(types, name) {
    await expect.poll(async () => (await this.events(name)).map(({ type }) => type).join(' ')).toBe(types);
    return this.events(name);
  }
}

export const test = base.extend({
  host: async ({ page, table }, use) => {
    const site = await serveSite();
    await use(new Host(page, table, site));
    site.close();
  },
});
