import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

export async function expectNoAxeViolations(page, screen) {
  const { violations } = await new AxeBuilder({ page })
    // The other mode opens a second page for each run, to reach frames of other origins. No page checked has one.
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'])
    .analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    screen,
  ).toEqual([]);
}
