import { expect } from './table.ts';

/** Works the translators' workbench through its controls. */
export class Workbench {
  constructor(page) {
    this.page = page;
    this.game = page.frameLocator('main iframe');
  }

  async open(site, query = {}) {
    await this.page.goto(`${site}preview/?${new URLSearchParams(query)}`);
    await this.shown();
  }

  shown() {
    return expect(this.page.locator('main')).toHaveAttribute('aria-busy', 'false');
  }

  /** What does not fit in any state, once all are measured: "kind key". */
  async flags(kinds) {
    await this.page.waitForFunction(() => document.querySelector('.verdict[aria-busy="false"]'), null, {
      polling: 40,
      timeout: 90_000,
    });
    await this.shown();
    const flags = await this.page
      .locator('li[data-flag]')
      .evaluateAll((items) =>
        items.map((item) => `${item.dataset.flag} ${item.querySelector('code').textContent}`),
      );
    return flags.filter((flag) => kinds.test(flag));
  }

  /** On the table itself, which is a frame with events of its own. */
  async drop(name, content) {
    await this.game.locator('body').evaluate(
      (body, [name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, [...Buffer.from(content)]],
    );
    await expect(this.page.locator('.drop b')).toHaveText(name);
    await this.shown();
  }
}
