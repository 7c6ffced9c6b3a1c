import { Search } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../../client/ui/icon.tsx';
import type { FitReport } from '../frame-api.ts';
import { stemOf, type Measurement } from './fit-check.ts';
import { useScrollTo } from './hooks.ts';
import { nameOf, type Row } from './translation.ts';

const FILTERS = { screen: 'On screen', all: 'All', fallback: 'Fallbacks', spoken: 'Spoken only' };

export interface Search {
  readonly filter: keyof typeof FILTERS;
  readonly query: string;
}

export interface Whereabouts {
  /** Of the state on show. */
  readonly report: FitReport | undefined;
  readonly places: ReadonlyMap<string, readonly Measurement[]>;
}

/** How a player meets a text, as far as the states have been measured. */
export function wayOf({ key }: Row, { places }: Whereabouts): 'shown' | 'spoken' | undefined {
  const first = places.get(stemOf(key))?.[0];
  return first && (isAmong(key, first.shown) ? 'shown' : 'spoken');
}

export function isAmong(key: string, keys: readonly string[] = []): boolean {
  const stem = stemOf(key);
  return stem === key ? keys.includes(key) : keys.some((other) => stemOf(other) === stem);
}

function passes(row: Row, filter: Search['filter'], whereabouts: Whereabouts): boolean {
  if (filter === 'screen')
    return isAmong(row.key, whereabouts.report?.shown) || isAmong(row.key, whereabouts.report?.spoken);
  if (filter === 'spoken') return wayOf(row, whereabouts) === 'spoken';
  return filter === 'all' || row.fallback !== undefined;
}

/** A search ignores case and accents. */
function plain(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .toLowerCase();
}

/** The text that is being edited stays, even once the edit has taken it out of the search. */
export function rowsFound(
  rows: readonly Row[],
  { filter, query }: Search,
  whereabouts: Whereabouts,
  selected?: string,
): Row[] {
  const words = plain(query).match(/\S+/g) ?? [];
  const matches = ({ key, english, playing, text, note }: Row): boolean =>
    words.every((word) => plain([key, english, playing, text, note].join('\n')).includes(word));
  const isKept = (row: Row): boolean => row.key === selected && row.edit !== undefined && filter !== 'screen';
  const found = rows.filter((row) => isKept(row) || (passes(row, filter, whereabouts) && matches(row)));
  // What can be seen comes before what is only spoken.
  const rank = ({ key }: Row): number =>
    Number(filter === 'screen' && !isAmong(key, whereabouts.report?.shown));
  return found.sort((a, b) => rank(a) - rank(b));
}

interface TextListProps extends Whereabouts {
  readonly language: string;
  readonly rows: readonly Row[];
  readonly found: readonly Row[];
  readonly search: Search;
  readonly selected: string | undefined;
  readonly onSearch: (search: Search) => void;
  readonly onSelect: (key: string) => void;
}

export function TextList({
  language,
  rows,
  found,
  search,
  selected,
  onSearch,
  onSelect,
  ...whereabouts
}: TextListProps): VNode {
  const { filter, query } = search;
  const list = useScrollTo<HTMLUListElement>('[aria-current="true"]', [selected, whereabouts.report]);
  return (
    <>
      <div class="finder">
        <label class="search">
          <Icon shape={Search} />
          <input
            type="search"
            aria-label="Search the texts"
            placeholder="Search texts, keys and notes"
            value={query}
            onInput={({ currentTarget }) =>
              onSearch({ query: currentTarget.value, filter: filter === 'screen' ? 'all' : filter })
            }
          />
        </label>
        <div class="filters" role="radiogroup" aria-label="Show">
          {(Object.keys(FILTERS) as Search['filter'][]).map((name) => (
            <label key={name}>
              <input
                type="radio"
                name="filter"
                value={name}
                checked={name === filter}
                onChange={() => onSearch({ query, filter: name })}
              />
              {FILTERS[name]} <small>{rows.filter((row) => passes(row, name, whereabouts)).length}</small>
            </label>
          ))}
        </div>
      </div>
      <ul class="scrolls rows texts" ref={list}>
        {found.map((row) => (
          <li key={row.key} data-key={row.key} data-way={wayOf(row, whereabouts)}>
            <button type="button" aria-current={row.key === selected} onClick={() => onSelect(row.key)}>
              <span class="heading">
                <code>{row.key}</code>
                {wayOf(row, whereabouts) === 'spoken' && <span class="badge">Spoken</span>}
                <Badges row={row} />
              </span>
              <span
                class={row.fallback ? 'text borrowed' : 'text'}
                lang={row.fallback ?? language}
                dir="auto"
              >
                {row.fallback ? row.playing : row.text}
              </span>
              {row.text !== row.english && row.fallback !== 'en' && (
                <span class="text muted">{row.english}</span>
              )}
            </button>
          </li>
        ))}
        {found.length === 0 && <li class="empty">No text matches.</li>}
      </ul>
    </>
  );
}

export function Badges({ row: { faults, edit, fromFile, fallback } }: { readonly row: Row }): VNode {
  return (
    <>
      {faults.length > 0 && <span class="badge fault">Fault</span>}
      {edit !== undefined && <span class="badge changed">Edited</span>}
      {edit === undefined && fromFile !== undefined && <span class="badge changed">From the file</span>}
      {fallback && <span class="badge fallback">From {nameOf(fallback)}</span>}
    </>
  );
}
