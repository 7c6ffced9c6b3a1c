import type { VNode } from 'preact';
import { isPseudo, PSEUDO_LANGUAGES } from '../pseudo.ts';
import { SIZES, type Choices } from './choices.ts';

interface PickersProps {
  readonly languages: readonly string[];
  readonly choices: Choices;
  /** Of a dropped file, which then stands in for the language. */
  readonly fileName: string | undefined;
  readonly onChoose: (change: Partial<Choices>) => void;
  readonly outlined: boolean;
  readonly onOutlined: (outlined: boolean) => void;
}

export function Pickers({
  languages,
  choices: { lang, size },
  fileName,
  onChoose,
  outlined,
  onOutlined,
}: PickersProps): VNode {
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const nameOf = (code: string): string =>
    isPseudo(code) ? PSEUDO_LANGUAGES[code].name : (names.of(code) ?? code);
  const real = [...languages].sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  return (
    <header>
      <h1>
        Workbench <small>for translators</small>
      </h1>
      <label>
        Language
        <select
          name="lang"
          value={fileName ? '' : lang}
          onChange={({ currentTarget }) => onChoose({ lang: currentTarget.value })}
        >
          {fileName && <option value="">{fileName}</option>}
          {[...new Set([...real, lang, ...Object.keys(PSEUDO_LANGUAGES)])]
            .sort((a, b) => Number(isPseudo(a)) - Number(isPseudo(b)))
            .map((code) => (
              <option key={code} value={code}>
                {nameOf(code)} ({code})
              </option>
            ))}
        </select>
      </label>
      <label>
        Screen
        <select
          name="size"
          value={size}
          onChange={({ currentTarget }) => onChoose({ size: currentTarget.value })}
        >
          {Object.entries(size in SIZES ? SIZES : { ...SIZES, [size]: 'Your own' }).map(([value, name]) => (
            <option key={value} value={value}>
              {name}, {value.replace('x', ' by ')}
            </option>
          ))}
        </select>
      </label>
      <label>
        <input
          type="checkbox"
          name="outlined"
          checked={outlined}
          onChange={({ currentTarget }) => onOutlined(currentTarget.checked)}
        />
        Outline flagged text
      </label>
    </header>
  );
}
