import * as v from 'valibot';
import type { Table } from '../../config/table.ts';
import type { Mode } from '../../protocol/host.ts';
import { MUSIC_TRACKS } from '../audio/sounds.ts';
import { readStored, SETTINGS_KEY, writeStored } from '../boot/storage.ts';

const VERSION = 1;

export const SPEEDS = ['relaxed', 'normal', 'fast', 'turbo'] as const;
export type Speed = (typeof SPEEDS)[number];

/** How many times faster than normal the table moves. */
export const PACE: Record<Speed, number> = { relaxed: 0.7, normal: 1, fast: 1.6, turbo: 2.6 };

export const SOUNDTRACKS = ['none', ...MUSIC_TRACKS] as const;

const percent = v.pipe(v.number(), v.minValue(0), v.maxValue(100));

/** Each field falls back alone, so one that is missing or damaged does not cost the others. */
export const SettingsSchema = v.object({
  speed: v.fallback(v.picklist(SPEEDS), 'normal'),
  soundtrack: v.fallback(v.picklist(SOUNDTRACKS), 'none'),
  effectsVolume: v.fallback(percent, 80),
  musicVolume: v.fallback(percent, 70),
  muted: v.fallback(v.boolean(), false),
  shortcuts: v.fallback(v.boolean(), true),
  leftHanded: v.fallback(v.boolean(), false),
  /** Null until the player chooses. See `confirmsMoves`. */
  confirmMoves: v.fallback(v.nullable(v.boolean()), null),
  seedWords: v.fallback(v.string(), ''),
  /** Empty until the player chooses one. */
  language: v.fallback(v.string(), ''),
  /** The `lang` of the launch in which the player chose. */
  launchLanguage: v.fallback(v.string(), ''),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;

export function visibleSettings({ settings, jurisdiction }: Table): Table['settings'] {
  return { ...settings, speed: settings.speed && !jurisdiction.fixedSpeed };
}

/** A setting that the operator hides is at its default, whatever the player chose at another table. */
export function effectiveSettings(settings: Settings, shown: Table['settings']): Settings {
  return {
    ...settings,
    ...(!shown.speed && { speed: 'normal' }),
    ...(!shown.soundtrack && { soundtrack: 'none' }),
  };
}

/** Whether the game asks before a move that is nearly always a slip. Unasked, it does so only in fun mode. */
export function confirmsMoves({ confirmMoves }: Settings, mode: Mode): boolean {
  return confirmMoves ?? mode === 'fun';
}

export function loadSettings(): Settings {
  const stored = readStored(SETTINGS_KEY);
  return v.parse(SettingsSchema, typeof stored === 'object' ? { ...stored } : {});
}

/** Only the change is written, so that what another tab has saved since stays. */
export function saveSettings(change: Partial<Settings>): void {
  writeStored(SETTINGS_KEY, { version: VERSION, ...loadSettings(), ...change });
}
