import { afterEach, expect, test, vi } from 'vitest';
import { loadSettings } from '../../src/client/game/settings.ts';
import { activeSettings } from '../../src/client/page.ts';
import { openPage } from './page-fixture.ts';

afterEach(() => vi.unstubAllGlobals());

async function openWithStorage(options) {
  const storage = new Map();
  vi.stubGlobal('localStorage', { getItem: (key) => storage.get(key), setItem: storage.set.bind(storage) });
  return openPage(options);
}

test("the host's mute is not saved, and lasts until the player presses Mute", async () => {
  const { store, preferences, command } = await openWithStorage();
  command({ type: 'setMuted', muted: true });
  preferences.changeSettings({ speed: 'fast' });
  expect(activeSettings(store.state)).toMatchObject({ muted: true, speed: 'fast' });
  expect(loadSettings()).toMatchObject({ muted: false, speed: 'fast' });
  preferences.changeSettings({ muted: false });
  expect(activeSettings(store.state).muted).toBe(false);
});

test("the player's language is saved with that of the launch, and the host's is not", async () => {
  const { store, preferences, command } = await openWithStorage();
  expect(await preferences.chooseLanguage('de')).toBe(true);
  command({ type: 'setLanguage', lang: 'fr' });
  await expect.poll(() => store.state.translator.language).toBe('fr');
  expect(loadSettings()).toMatchObject({ language: 'de', launchLanguage: 'ro' });
});

test('a language that arrives after a later one is dropped', async () => {
  const arrive = {};
  const loadLanguage = (language) =>
    new Promise((resolve) => (arrive[language] = () => resolve({ language })));
  const { store, preferences } = await openWithStorage({ loadLanguage });
  const [slow, quick] = [preferences.chooseLanguage('de'), preferences.chooseLanguage('fr')];
  arrive.fr();
  arrive.de();
  expect([await slow, await quick]).toEqual([false, true]);
  expect([store.state.translator.language, loadSettings().language]).toEqual(['fr', 'fr']);
});

test('a language that cannot be loaded changes nothing, and the host is told', async () => {
  vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
  const loadLanguage = () => Promise.reject(new Error('HTTP 503'));
  const { store, preferences, events } = await openWithStorage({ loadLanguage });
  expect(await preferences.chooseLanguage('de')).toBe(false);
  expect([store.state.translator.language, loadSettings().language]).toEqual(['en', '']);
  expect(events('error')).toMatchObject([{ code: 'language', message: 'HTTP 503', fatal: false }]);
});
