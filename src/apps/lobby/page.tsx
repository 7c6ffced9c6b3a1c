// What the lobby's three pages share.
import type { IconNode } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { moneyFormats, type MoneyFormats } from '../../client/i18n/money.ts';
import { gameName } from '../../client/i18n/phrases.ts';
import type { Translator } from '../../client/i18n/translator.ts';
import { Icon } from '../../client/ui/icon.tsx';
import { termsFor } from '../../config/languages.ts';
import type { TableConfig } from '../../config/table.ts';
import { GAME_URL, type Casino } from './api.ts';

export interface PageProps {
  readonly casino: Casino;
  readonly player: string;
  readonly translator: Translator;
  /** The player's language, which `translator` follows once its file has arrived. */
  readonly lang: string;
  /** For a choice that was made in the lobby. */
  readonly onChooseLanguage: (lang: string) => void;
  /** For one that was made in the game. */
  readonly onGameLanguage: (lang: string) => void;
  /** Opens another of the lobby's pages. */
  readonly onFollow: (address: string) => void;
}

interface Money extends MoneyFormats {
  readonly currency: string;
  readonly min: number;
  readonly max: number;
}

/** A table's amounts in the wanted currency, or in its own if it lacks that one. */
export function moneyAt(table: TableConfig, wanted: string, { locale }: Translator): Money {
  const currency = Object.keys(table.currencies).find((code) => code === wanted) ?? table.currency;
  const { decimals = 0, min = 0, max = 0 } = table.currencies[currency] ?? {};
  return { currency, min, max, ...moneyFormats(locale, { code: currency, decimals }) };
}

/** The name on the table's felt, which may be one of the brand's own words. */
export function tableName(translator: Translator, table: TableConfig): string {
  const own = termsFor(table.brand, translator.language)[table.game ? `game.${table.game}` : 'cover.title'];
  return table.name ?? own ?? gameName(translator, table);
}

export function pictureOf(
  { game = 'classic' }: Pick<TableConfig, 'game'>,
  kind: '' | '-background' = '',
): string {
  return `${GAME_URL}titles/${game}${kind}.jpg`;
}

export function addressOf(parameters: Readonly<Record<string, string>>): string {
  return `?${new URLSearchParams(parameters).toString()}`;
}

interface LinkProps {
  readonly href: string;
  readonly onFollow: (address: string) => void;
  readonly class?: string;
  readonly icon?: IconNode;
  readonly children: ComponentChildren;
}

/** A real link, so that it can also be opened in a new tab. */
export function Link({ href, onFollow, icon, children, ...attributes }: LinkProps): VNode {
  function follow(click: MouseEvent): void {
    if (click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
    click.preventDefault();
    onFollow(href);
  }
  return (
    <a href={href} onClick={follow} {...attributes}>
      {icon && <Icon shape={icon} />}
      <span>{children}</span>
    </a>
  );
}

export function Logo({ name }: { readonly name: string }): VNode {
  return (
    <span class="logo">
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        <path d="M0-48 38 0 0 48-38 0Z" fill="none" stroke="currentColor" stroke-width="5" />
        <path d="M0-28 22 0 0 28-22 0Z" fill="currentColor" />
      </svg>
      {name}
    </span>
  );
}
