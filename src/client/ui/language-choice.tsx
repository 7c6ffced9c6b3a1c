import { Languages } from 'lucide';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { languageName } from '../i18n/phrases.ts';
import type { Words } from '../i18n/words.ts';
import { Icon } from './icon.tsx';

interface LanguageChoiceProps {
  readonly words: Words;
  readonly languages: readonly string[];
  /** Resolves to whether the language came. */
  readonly onChoose: (code: string) => Promise<boolean>;
}

/** The icon and each language's own name are for a player who cannot read the one on show. */
export function LanguageChoice({ words: { t, language }, languages, onChoose }: LanguageChoiceProps): VNode {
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
      <label class="row language">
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
