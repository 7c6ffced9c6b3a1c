import { ChevronDown, Download, FileUp, Plus, Redo2, Undo2 } from 'lucide';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../../client/ui/icon.tsx';
import { TITLE_NAMES, type Title } from '../../../config/titles.ts';
import { at } from '../../../engine/errors.ts';
import { EXTENSIONS } from '../../../l10n/files.ts';
import { knownLanguage } from '../../../locale/language.ts';
import { Dropdown, type Option } from '../../widgets.tsx';
import { ISO_CURRENCIES, SAMPLE_CURRENCIES } from '../currencies.ts';
import { isPseudo, PSEUDO_LANGUAGES } from '../pseudo.ts';
import { PREVIEW_STATES } from '../states/catalogue.ts';
import type { Drafts } from './drafts.ts';
import { download, DOWNLOADS, objectionsTo } from './files.ts';
import { ENGLISH, nameOf, type Workspace } from './translation.ts';

const SIZES = {
  '320x568': 'Small phone',
  '390x844': 'Phone',
  '568x320': 'Small phone, sideways',
  '844x390': 'Phone, sideways',
  '820x1180': 'Tablet',
  '1280x720': 'Laptop',
  '1920x1080': 'Desktop',
};

/** They are the page's address too, so that a translator can send a link to what they see. */
export type Choices = Readonly<
  Record<'lang' | 'size' | 'state' | 'currency', string> & { game: Title; measure: 'on' | 'off' }
>;

type OnChoose = (change: Partial<Choices>) => void;

export function parseChoices(search: string, siteCodes: readonly string[]): Choices {
  const {
    lang = '',
    size = '',
    state,
    game,
    measure,
    currency = '',
  } = Object.fromEntries(new URLSearchParams(search));
  const codes = [...siteCodes, ...Object.keys(SAMPLE_CURRENCIES), ...ISO_CURRENCIES.keys()];
  return {
    lang: knownLanguage(lang) ?? 'en',
    size: /^[1-9]\d{2,3}x[1-9]\d{2,3}$/.test(size) ? size : '390x844',
    state: (PREVIEW_STATES.find(({ id }) => id === state) ?? at(PREVIEW_STATES, 0)).id,
    game: TITLE_NAMES.find((title) => title === game) ?? 'classic',
    currency: codes.find((code) => code.toUpperCase() === currency.toUpperCase()) ?? 'EUR',
    measure: measure === 'off' ? 'off' : 'on',
  };
}

export function parseSize(size: string): { width: number; height: number } {
  const [width = 0, height = 0] = size.split('x').map(Number);
  return { width, height };
}

export function titleName(title: Title): string {
  return (ENGLISH[`game.${title}`] ?? title).replace(' Blackjack', '');
}

interface HeaderProps {
  readonly languages: readonly string[];
  readonly lang: string;
  readonly workspace: Workspace | undefined;
  readonly drafts: Drafts;
  readonly onChoose: OnChoose;
  readonly onFile: (file: File) => void;
}

export function Header({ languages, lang, workspace, drafts, onChoose, onFile }: HeaderProps): VNode {
  const begun = drafts.languages;
  const real = [...new Set([...languages, ...begun, lang])].filter(
    (code) => knownLanguage(code) && !isPseudo(code),
  );
  const options = [
    ...real.sort((a, b) => nameOf(a).localeCompare(nameOf(b))),
    ...Object.keys(PSEUDO_LANGUAGES),
  ].map((code): Option => [code, `${nameOf(code)} (${code})${begun.includes(code) ? ' •' : ''}`]);
  const step = (name: 'undo' | 'redo', label: string): VNode => (
    <button
      type="button"
      class="tool"
      aria-label={label}
      title={label}
      disabled={!drafts.can(name, lang)}
      onClick={() => drafts.step(name, lang)}
    >
      <Icon shape={name === 'undo' ? Undo2 : Redo2} />
    </button>
  );
  return (
    <header>
      <h1>Workbench</h1>
      <div class="group">
        <Dropdown name="lang" title="Language" value={lang} options={options} onChoose={onChoose} />
        <NewLanguage onChoose={onChoose} />
      </div>
      {workspace && <Progress {...workspace} />}
      <div class="group actions">
        {step('undo', 'Undo')}
        {step('redo', 'Redo')}
        <FileInput class="button" onFile={onFile}>
          Open a file
        </FileInput>
        {workspace && !isPseudo(workspace.language) && <DownloadMenu workspace={workspace} />}
      </div>
    </header>
  );
}

/** Closes a menu when the focus leaves it, or on Escape. */
const MENU = {
  class: 'menu',
  onFocusOut({ currentTarget, relatedTarget }: FocusEvent & { currentTarget: HTMLDetailsElement }): void {
    if (!currentTarget.contains(relatedTarget as Node | null)) currentTarget.open = false;
  },
  onKeyDown({ currentTarget, key }: KeyboardEvent & { currentTarget: HTMLDetailsElement }): void {
    if (key === 'Escape') closeMenu(currentTarget);
  },
};

function closeMenu(inside: Element): void {
  const menu = inside.closest('details');
  menu?.querySelector('summary')?.focus();
  menu?.removeAttribute('open');
}

function NewLanguage({ onChoose }: { readonly onChoose: OnChoose }): VNode {
  const [refused, setRefused] = useState<string>();
  function begin(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const code = event.currentTarget.querySelector('input')?.value ?? '';
    const lang = knownLanguage(code);
    setRefused(lang ? undefined : code);
    if (!lang) return;
    closeMenu(event.currentTarget);
    onChoose({ lang });
  }
  return (
    <details {...MENU}>
      <summary class="button tool" aria-label="Another language" title="Another language">
        <Icon shape={Plus} />
      </summary>
      <form class="popup" tabIndex={-1} onSubmit={begin}>
        <label>
          Code of a language or a region
          <input type="text" name="code" placeholder="hu, de-AT, es-MX" autocomplete="off" />
        </label>
        {refused !== undefined && (
          <p class="bad" role="alert">
            “{refused}” is not a language code.
          </p>
        )}
        <button type="submit" class="primary">
          Start translating
        </button>
      </form>
    </details>
  );
}

function Progress({ rows }: Workspace): VNode {
  const all = [...rows.values()];
  const fallbacks = all.flatMap(({ fallback }) => fallback ?? []);
  const sources = [...new Set(fallbacks)].map(
    (language) => `${fallbacks.filter((other) => other === language).length} from ${nameOf(language)}`,
  );
  const translated = all.length - fallbacks.length;
  return (
    <p class="progress">
      <progress value={translated} max={all.length} aria-label="Translated" />
      <span>
        <b>{`${translated} of ${all.length}`}</b> translated
        {sources.length > 0 && <span class="borrowed">{`, ${sources.join(', ')}`}</span>}
      </span>
    </p>
  );
}

function DownloadMenu({ workspace }: { readonly workspace: Workspace }): VNode {
  const { language } = workspace;
  const [objections, setObjections] = useState<readonly string[]>([]);
  return (
    <details
      {...MENU}
      onToggle={({ currentTarget }) => setObjections(currentTarget.open ? objectionsTo(workspace) : [])}
    >
      <summary class="button primary">
        <Icon shape={Download} />
        Download
        <Icon shape={ChevronDown} />
      </summary>
      <div class="popup formats" tabIndex={-1}>
        {objections.map((objection) => (
          <p class="remark fault">{objection}</p>
        ))}
        {DOWNLOADS.map((format) => (
          <button
            key={format.name}
            type="button"
            onClick={({ currentTarget }) => {
              closeMenu(currentTarget);
              void download(workspace, format);
            }}
          >
            {format.name} <code>{language + format.extension}</code>
          </button>
        ))}
        <p class="muted">
          To put it into the game, run <code>locale import {language} FILE</code>.
        </p>
      </div>
    </details>
  );
}

interface FileInputProps {
  readonly class: string;
  readonly onFile: (file: File) => void;
  readonly children: VNode | string;
}

export function FileInput({ onFile, children, ...attributes }: FileInputProps): VNode {
  function onPick(input: HTMLInputElement): void {
    const picked = input.files?.[0];
    if (picked) onFile(picked);
    // Or picking the same file again, once it is mended, would be no change.
    input.value = '';
  }
  return (
    <label {...attributes}>
      <Icon shape={FileUp} />
      {children}
      <input type="file" accept={EXTENSIONS.join()} onChange={({ currentTarget }) => onPick(currentTarget)} />
    </label>
  );
}

interface ViewBarProps {
  readonly choices: Choices;
  readonly siteCodes: readonly string[];
  readonly marked: boolean;
  readonly onChoose: OnChoose;
  readonly onMarked: (marked: boolean) => void;
}

export function ViewBar({
  choices: { game, currency, size },
  siteCodes,
  marked,
  onChoose,
  onMarked,
}: ViewBarProps): VNode {
  const sizes = Object.entries(size in SIZES ? SIZES : { ...SIZES, [size]: 'Your own' }).map(
    ([value, name]): Option => [value, `${name}, ${value.replace('x', ' × ')}`],
  );
  const samples = Object.entries(SAMPLE_CURRENCIES);
  const own = siteCodes
    .filter((code) => !(code in SAMPLE_CURRENCIES))
    .map((code): Option => [code, 'on this site']);
  const others = [...ISO_CURRENCIES].filter(
    ([code]) => !(code in SAMPLE_CURRENCIES) && !siteCodes.includes(code),
  );
  const currencies = [...samples, ...own, ...others].map(([code, about]): Option => [
    code,
    `${code}, ${about}`,
  ]);
  const titles = TITLE_NAMES.map((title): Option => [title, titleName(title)]);
  return (
    <div class="view-bar">
      <Dropdown name="game" title="Game" value={game} options={titles} onChoose={onChoose} />
      <Dropdown name="currency" title="Currency" value={currency} options={currencies} onChoose={onChoose} />
      <Dropdown name="size" title="Screen" value={size} options={sizes} onChoose={onChoose} />
      <label class="switch">
        <input
          type="checkbox"
          name="outlined"
          checked={marked}
          onChange={({ currentTarget }) => onMarked(currentTarget.checked)}
        />
        Marks
      </label>
    </div>
  );
}
