import * as v from 'valibot';
import { SettingsSchema, type Settings } from '../game/settings.ts';
import { readStored, writeStored } from './storage.ts';

const KEY = 'blackjack-table.settings';
const VERSION = 1;

export function loadSettings(): Settings {
  const stored = readStored(KEY);
  return v.parse(SettingsSchema, typeof stored === 'object' ? { ...stored } : {});
}

export function saveSettings(settings: Settings): void {
  writeStored(KEY, { version: VERSION, ...settings });
}
