import { Languages } from 'lucide';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Table } from '../../config/table.ts';
import { SOUNDTRACKS, SPEEDS, type Settings } from '../game/settings.ts';
import { languageName } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { Icon } from './icon.tsx';

interface SettingsFormProps {
  readonly translator: Translator;
  readonly shown: Table['settings'];
  /** Whether the player's words go into the shuffle. */
  readonly seeded: boolean;
  readonly settings: Settings;
  readonly onChange: (change: Partial<Settings>) => void;
}

export function SettingsForm({ translator, shown, seeded, settings, onChange }: SettingsFormProps): VNode {
  const { t } = translator;
  const choice = <Name extends 'speed' | 'soundtrack'>(
    name: Name,
    options: readonly Settings[Name][],
    label: (option: Settings[Name]) => string,
  ): VNode => (
    <fieldset>
      <legend>{t(`term.${name}`)}</legend>
      <div class="options">
        {options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              value={option}
              checked={settings[name] === option}
              onChange={() => onChange({ [name]: option })}
            />
            <span>{label(option)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
  const volume = (name: 'effectsVolume' | 'musicVolume'): VNode => (
    <label class="row">
      {t(`settings.${name}`)}
      <input
        type="range"
        name={name}
        step={5}
        value={settings[name]}
        onInput={({ currentTarget }) => onChange({ [name]: currentTarget.valueAsNumber })}
      />
    </label>
  );
  const toggle = (name: 'muted' | 'shortcuts' | 'leftHanded' | 'confirmMoves', label: string): VNode => (
    <label class="row">
      {label}
      <input
        type="checkbox"
        name={name}
        checked={Boolean(settings[name])}
        onChange={({ currentTarget }) => onChange({ [name]: currentTarget.checked })}
      />
    </label>
  );

  return (
    <>
      {shown.speed && choice('speed', SPEEDS, (speed) => t(`settings.speed.${speed}`))}
      {shown.soundtrack && choice('soundtrack', SOUNDTRACKS, (piece) => t(`settings.soundtrack.${piece}`))}
      {shown.soundtrack && volume('musicVolume')}
      {volume('effectsVolume')}
      {toggle('muted', t('term.mute'))}
      {toggle('confirmMoves', t('settings.confirmMoves'))}
      {toggle('leftHanded', t('settings.leftHanded'))}
      {toggle('shortcuts', t('settings.shortcuts'))}
      {seeded && (
        <label class="field">
          {t('settings.seedWords')}
          <input
            type="text"
            name="seedWords"
            maxLength={80}
            autocomplete="off"
            value={settings.seedWords}
            onInput={({ currentTarget }) => onChange({ seedWords: currentTarget.value })}
          />
          <small>{t('settings.seedWordsNote')}</small>
        </label>
      )}
    </>
  );
}

interface LanguageChoiceProps {
  readonly translator: Translator;
  readonly languages: readonly string[];
  /** Resolves to whether the language came. */
  readonly onChoose: (code: string) => Promise<boolean>;
}

/** The icon and each language's own name are for a player who cannot read the one on show. */
export function LanguageChoice({ translator, languages, onChoose }: LanguageChoiceProps): VNode {
  const { t, language } = translator;
  const [asked, setAsked] = useState<{ readonly code: string; readonly failed?: boolean } | null>(null);
  async function choose(code: string): Promise<void> {
    const ask = { code };
    setAsked(ask);
    const outcome = (await onChoose(code)) ? null : { code, failed: true };
    setAsked((latest) => (latest === ask ? outcome : latest));
  }
  const named = languages.map((code) => ({ code, name: languageName(code) }));
  return (
    <>
      <label class="row choice">
        <Icon shape={Languages} />
        <span>{t('settings.language')}</span>
        <select
          name="language"
          value={asked && !asked.failed ? asked.code : language}
          onChange={({ currentTarget }) => void choose(currentTarget.value)}
        >
          {named
            .sort((a, b) => a.name.localeCompare(b.name, 'en'))
            .map(({ code, name }) => (
              <option key={code} value={code} lang={code}>
                {name}
              </option>
            ))}
        </select>
      </label>
      {asked?.failed && <p role="alert">{t('settings.languageFailed')}</p>}
    </>
  );
}
