// The right-hand side: the texts, their problems and the changes, over the editor of the one that is picked.
import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isBlank } from '../../../l10n/entry.ts';
import { isFitError } from '../frame-api.ts';
import { changedRows } from './changes.tsx';
import { without, type Drafts } from './drafts.ts';
import { Editor } from './editor.tsx';
import { placesByKey, stemOf, type Measurement, type Place } from './fit-check.ts';
import { misfitsIn, Problems } from './problems.tsx';
import { isAmong, rowsFound, TextList, wayOf, type Search } from './text-list.tsx';
import type { Row, Workspace } from './translation.ts';

const TABS = { texts: 'Texts', problems: 'Problems', changes: 'Changes' };
export type Tab = keyof typeof TABS;

interface SidePanelProps {
  readonly workspace: Workspace;
  readonly drafts: Drafts;
  /** Of the state on show. */
  readonly current: Measurement | undefined;
  readonly measurements: readonly Measurement[];
  readonly isMeasured: boolean;
  readonly tab: Tab;
  /** The key that is being edited, and then any others of the text that was picked on the table. */
  readonly picked: readonly string[];
  readonly onTab: (tab: Tab) => void;
  readonly onPick: (keys: readonly string[], place?: Place) => void;
  /** Draws the third tab. */
  readonly changes: (onSelect: (key: string) => void) => ComponentChildren;
}

export function SidePanel({
  workspace,
  drafts,
  current,
  measurements,
  tab,
  picked,
  onTab,
  onPick,
  ...props
}: SidePanelProps): VNode {
  const { language, rows, unusedForms, findings } = workspace;
  const [search, setSearch] = useState<Search>({ filter: 'screen', query: '' });
  const places = useMemo(() => placesByKey(measurements), [measurements]);
  const misfits = useMemo(
    () => misfitsIn([...(current ? [current] : []), ...measurements]),
    [current, measurements],
  );
  const whereabouts = { report: current, places };
  const all = [...rows.values()];
  const [selected = '', ...related] = picked;
  const row = rows.get(selected);
  const found = rowsFound(all, search, whereabouts, selected);
  const placesOf = (key: string): readonly Measurement[] => places.get(stemOf(key)) ?? [];

  /** Goes to a state that has the text, unless this one does. */
  function select(key = '', place?: Place): void {
    settle();
    const isHere =
      isAmong(key, current?.shown) || (search.filter === 'screen' && isAmong(key, current?.spoken));
    const best = placesOf(key).find(({ shown }) => shown.includes(key)) ?? placesOf(key)[0];
    onPick(rows.has(key) ? [key] : [], place ?? (isHere ? undefined : best));
  }
  function move(by: -1 | 1): void {
    const next = found[found.findIndex(({ key }) => key === selected) + by];
    if (next) select(next.key);
  }
  function edit(key: string, text?: string): void {
    const { edits } = drafts.of(language);
    if (text === undefined) drafts.change(language, { edits: without(edits, [key]) });
    else drafts.change(language, { edits: { ...edits, [key]: text } }, key);
  }
  /** An edit that has come back to what lies under it is no edit. */
  function settle(): void {
    const idle = all.filter(
      ({ edit, unedited }) => edit !== undefined && (isBlank(edit) || edit === unedited),
    );
    if (idle.length > 0)
      drafts.change(
        language,
        {
          edits: without(
            drafts.of(language).edits,
            idle.map(({ key }) => key),
          ),
        },
        selected,
      );
    drafts.pause(language);
  }
  function whereOf(wanted: Row): string {
    const states = new Set(placesOf(wanted.key).map(({ state }) => state)).size;
    if (states === 0) return props.isMeasured ? 'No state shows it.' : '';
    return wayOf(wanted, whereabouts) === 'spoken'
      ? 'Only a screen reader speaks it.'
      : `It is in ${states === 1 ? 'one state' : `${states} states`}.`;
  }

  const counts = {
    texts: 0,
    problems: findings.length + misfits.filter(isFitError).length,
    changes: changedRows(workspace).length,
  };
  const forms = row?.plural
    ? [...all, ...unusedForms].filter(({ plural }) => plural?.stem === row.plural?.stem)
    : [];
  return (
    <>
      <div class="tabs" role="radiogroup" aria-label="Panel">
        {(Object.keys(TABS) as Tab[]).map((name) => (
          <label key={name}>
            <input type="radio" name="tab" value={name} checked={name === tab} onChange={() => onTab(name)} />
            {TABS[name]}
            {counts[name] > 0 && (
              <span class={name === 'problems' ? 'badge fault' : 'badge changed'}>{counts[name]}</span>
            )}
          </label>
        ))}
      </div>
      {tab === 'texts' && (
        <TextList
          {...whereabouts}
          language={language}
          rows={all}
          found={found}
          search={search}
          selected={selected}
          onSearch={setSearch}
          onSelect={select}
        />
      )}
      {tab === 'problems' && (
        <Problems
          misfits={misfits}
          isMeasured={props.isMeasured}
          findings={findings.filter(({ key }) => key !== '')}
          onSelect={select}
        />
      )}
      {tab === 'changes' && props.changes(select)}
      {row ? (
        <Editor
          language={language}
          row={row}
          forms={row.plural ? forms : [row]}
          pick={picked}
          related={related.filter((key) => rows.has(key))}
          misfits={misfits.filter(({ key }) => key === selected)}
          where={whereOf(row)}
          onEdit={edit}
          onBlur={settle}
          onSelect={select}
          onMove={move}
        />
      ) : (
        <p class="hint">To edit a text, press it on the table or in the list.</p>
      )}
    </>
  );
}
