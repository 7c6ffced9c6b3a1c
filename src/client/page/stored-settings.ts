import * as v from 'valibot';
import { SettingsSchema, type Settings } from '../game/settings.ts';
import { readStored, SETTINGS_KEY, writeStored } from './storage.ts';

const VERSION = 1;

export function loadSettings(): Settings {
  const stored = readStored(SETTINGS_KEY);
  return v.parse(SettingsSchema, typeof stored === 'object' ? { ...stored } : {});
}

export function saveSettings(settings: Settings): void {
  writeStored(SETTINGS_KEY, { version: VERSION, ...settings });
}
