import type { VNode } from 'preact';
import { at } from '../../../engine/errors.ts';
import { knownLanguage } from '../../../locale/language.ts';
import { Dropdown, type Option } from '../../widgets.tsx';
import { isPseudo, PSEUDO_LANGUAGES } from '../pseudo.ts';
import { PREVIEW_STATES } from '../states/catalogue.ts';

const SIZES = {
  '320x568': 'Small phone',
  '390x844': 'Phone',
  '844x390': 'Phone, sideways',
  '820x1180': 'Tablet',
  '1280x720': 'Laptop',
  '1920x1080': 'Desktop',
};

/** They are the page's address too, so that a translator can send a link to what they see. */
export type Choices = Readonly<Record<'lang' | 'size' | 'state', string>>;

export function parseChoices(search: string): Choices {
  const { lang = '', size = '', state } = Object.fromEntries(new URLSearchParams(search));
  return {
    lang: knownLanguage(lang) ?? 'en',
    size: /^[1-9]\d{2,3}x[1-9]\d{2,3}$/.test(size) ? size : '390x844',
    state: (PREVIEW_STATES.find(({ id }) => id === state) ?? at(PREVIEW_STATES, 0)).id,
  };
}

export function parseSize(size: string): { width: number; height: number } {
  const [width = 0, height = 0] = size.split('x').map(Number);
  return { width, height };
}

interface ToolbarProps {
  readonly languages: readonly string[];
  readonly choices: Choices;
  /** Of a dropped file, which then stands in for the language. */
  readonly fileName: string | undefined;
  readonly onChoose: (change: Partial<Choices>) => void;
  readonly outlined: boolean;
  readonly onOutlined: (outlined: boolean) => void;
}

export function Toolbar({
  languages,
  choices,
  fileName,
  onChoose,
  outlined,
  onOutlined,
}: ToolbarProps): VNode {
  const { lang, size } = choices;
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const nameOf = (code: string): string =>
    isPseudo(code) ? PSEUDO_LANGUAGES[code].name : (names.of(code) ?? code);
  const real = [...languages].sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const codes = [...new Set([...real, lang, ...Object.keys(PSEUDO_LANGUAGES)])]
    .sort((a, b) => Number(isPseudo(a)) - Number(isPseudo(b)))
    .map((code): Option => [code, `${nameOf(code)} (${code})`]);
  if (fileName) codes.unshift(['', fileName]);
  const sizes = Object.entries(size in SIZES ? SIZES : { ...SIZES, [size]: 'Your own' }).map(
    ([value, name]): Option => [value, `${name}, ${value.replace('x', ' by ')}`],
  );
  return (
    <header>
      <h1>
        Workbench <small>for translators</small>
      </h1>
      <Dropdown
        name="lang"
        title="Language"
        value={fileName ? '' : lang}
        options={codes}
        onChoose={onChoose}
      />
      <Dropdown name="size" title="Screen" value={size} options={sizes} onChoose={onChoose} />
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
