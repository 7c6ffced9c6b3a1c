import * as v from 'valibot';
import { SettingsSchema, type Settings } from '../game/settings.ts';

const KEY = 'blackjack-table.settings';
const VERSION = 1;

// In a sandboxed frame merely naming localStorage throws, and a full one throws on writing.
// The settings then last as long as the page.

export function loadSettings(): Settings {
  try {
    return v.parse(SettingsSchema, JSON.parse(localStorage.getItem(KEY) ?? '{}'));
  } catch {
    return v.parse(SettingsSchema, {});
  }
}

export function saveSettings(settings: Settings): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...settings }));
  } catch {
    // See above.
  }
}
