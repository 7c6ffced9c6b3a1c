import { expect } from './table.ts';

/** Works the translators' workbench through its controls. */
export class Workbench {
  constructor(page) {
    this.page = page;
    this.game = page.frameLocator('main iframe[title="The game"]');
    this.lobby = page.frameLocator('main iframe[title="The lobby"]');
  }

  async open(site, query = {}) {
    await this.page.goto(`${site}preview/?${new URLSearchParams(query)}`);
    await this.shown();
  }

  shown() {
    return expect(this.page.locator('main')).toHaveAttribute('aria-busy', 'false');
  }

  async measured() {
    await this.page.waitForFunction(() => document.querySelector('.verdict[aria-busy="false"]'), null, {
      polling: 40,
      timeout: 120_000,
    });
  }

  /** Sets several lists at once, so that nothing is measured in between. */
  choose(choices) {
    return this.page.evaluate((choices) => {
      for (const [name, value] of Object.entries(choices))
        Object.assign(document.querySelector(`select[name="${name}"]`), { value }).dispatchEvent(
          new Event('change'),
        );
    }, choices);
  }

  check(name, value) {
    return this.page.locator(`[name="${name}"][value="${value}"]`).dispatchEvent('click');
  }

  /** What does not fit in any state, once all are measured. */
  async flags() {
    await this.check('tab', 'problems');
    await this.measured();
    return this.page.locator('li[data-flag]').evaluateAll((items) =>
      items.map((item) => ({
        ...item.dataset,
        key: item.querySelector('code').textContent,
        text: item.querySelector('.text').textContent,
      })),
    );
  }

  /** On the table itself, which is a frame with events of its own. */
  async drop(name, content) {
    await this.game.locator('body').evaluate(
      (body, [name, bytes]) => {
        const dataTransfer = new DataTransfer();
        const file = new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], name);
        dataTransfer.items.add(file);
        body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, Buffer.from(content).toString('base64')],
    );
    await this.page.locator('aside[aria-busy="false"] .card b').getByText(name).first().waitFor();
  }
}
