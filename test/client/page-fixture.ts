import * as v from 'valibot';
import { vi } from 'vitest';
import { LocalAdapter } from '../../src/client/adapters/local.ts';
import { freshShoes } from '../../src/client/adapters/shoes.ts';
import { Game } from '../../src/client/game/game.ts';
import { initialGameState } from '../../src/client/game/session.ts';
import { SettingsSchema } from '../../src/client/game/settings.ts';
import { newSitting } from '../../src/client/game/sitting.ts';
import { createStore } from '../../src/client/game/store.ts';
import { connectHost } from '../../src/client/host/bridge.ts';
import { Preferences, startupState } from '../../src/client/page.ts';
import { seededRandom } from '../engine/random-play.ts';
import { TABLE } from './setting.ts';

/** The page as main.ts wires it, with no screen, on the real local adapter and with a host that takes notes. */
export async function openPage({
  cards = 'AS 9H KD 8C',
  table = TABLE,
  balance = 100000,
  through = (adapter) => adapter,
  play = async () => {},
  show = () => {},
  adviser = undefined,
  loadLanguage = async (language) => ({ language }),
} = {}) {
  const adapter = new LocalAdapter(
    table,
    balance,
    freshShoes(table.rules.decks, seededRandom(1), cards.split(' ')),
  );
  const store = createStore(startupState(v.parse(SettingsSchema, {}))).extend({
    ...initialGameState(await adapter.open(), true, newSitting(Date.now())),
    translator: { language: 'en' },
  });
  const presenter = {
    show,
    async play(steps) {
      for (const { event, view, onShown } of steps) {
        await play(event, view);
        onShown?.();
      }
    },
  };
  const game = new Game({ store, adapter: through(adapter), presenter, adviser });
  const sent = [];
  const host = { send: (event) => sent.push({ ...event, at: Date.now() }), start: vi.fn() };
  const preferences = new Preferences({ store, host, launchLanguage: 'ro', loadLanguage });
  connectHost(host, { store, game, preferences });
  const [{ onConnect, onCommand }] = host.start.mock.lastCall;
  onConnect();
  const events = (wanted) => sent.filter(({ type }) => type === wanted);
  return { store, game, adapter, preferences, events, connect: onConnect, command: onCommand };
}
