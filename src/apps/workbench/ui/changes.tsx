import { FileCheck, FileX } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from '../../../client/ui/icon.tsx';
import { without, type Draft } from './drafts.ts';
import type { DroppedFile, Verdict } from './files.ts';
import { Badges } from './text-list.tsx';
import { FileInput } from './toolbar.tsx';
import { nameOf, type Row, type Workspace } from './translation.ts';

// By the flags of `locale import`, which the readers' messages name.
const FIELDS = { language: 'Its language', encoding: '--encoding', column: '--column', sheet: '--sheet' };
const SWITCHES = { acceptReview: '--accept-review', acceptOutdated: '--accept-outdated' };

export type Refusal = Exclude<Verdict, { taken: unknown }>;

interface ChangesProps {
  readonly workspace: Workspace;
  readonly draft: Draft;
  /** The last file, which may be of another language. */
  readonly dropped: DroppedFile | undefined;
  readonly refusal: Refusal | undefined;
  readonly onFile: (file: File) => void;
  /** Tries the last file again with other options, or forgets it. */
  readonly onRetry: (file: DroppedFile | undefined) => void;
  readonly onDraft: (change: Partial<Draft>) => void;
  readonly onSelect: (key: string) => void;
}

export function changedRows({ rows }: Workspace): Row[] {
  return [...rows.values()].filter(({ edit, fromFile }) => (edit ?? fromFile) !== undefined);
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function Changes(props: ChangesProps): VNode {
  const { workspace, draft, dropped, refusal, onDraft, onSelect } = props;
  const changed = changedRows(workspace);
  const edits = Object.keys(draft.edits).length;
  return (
    <div class="scrolls changes">
      {dropped && refusal && <RefusedFile {...props} dropped={dropped} refusal={refusal} />}
      {draft.file && <TakenFile {...props} file={draft.file} />}
      {!draft.file && !refusal && (
        <FileInput class="card drop" onFile={props.onFile}>
          <span>
            <b>Drop a translated file anywhere, or choose one</b>
            XLSX, CSV, XLIFF, PO or JSON. It stays on this computer.
          </span>
        </FileInput>
      )}
      <div class="heading">
        <h2>Changes to {nameOf(workspace.language)}</h2>
        {edits > 0 && (
          <button
            type="button"
            class="link"
            onClick={() => confirm(`Discard ${counted(edits, 'edit')}?`) && onDraft({ edits: {} })}
          >
            Discard the edits
          </button>
        )}
      </div>
      {changed.length === 0 && <p class="empty">Nothing differs from the site’s texts.</p>}
      <ul class="rows changed">
        {changed.map((row) => (
          <li key={row.key} data-key={row.key}>
            <button type="button" onClick={() => onSelect(row.key)}>
              <span class="heading">
                <code>{row.key}</code>
                <Badges row={row} />
              </span>
              <Comparison before={row.before} after={row.text} />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Comparison({
  before,
  after,
}: {
  readonly before: string | undefined;
  readonly after: string;
}): VNode {
  return (
    <span class="comparison">
      <del dir="auto">{before}</del>
      <ins dir="auto">{after}</ins>
    </span>
  );
}

function RefusedFile({
  dropped,
  refusal,
  onRetry,
}: ChangesProps & { readonly dropped: DroppedFile; readonly refusal: Refusal }): VNode {
  const { doubts = [], changes = [] } = 'doubts' in refusal ? refusal : {};
  const seems = doubts.map(({ language }) => language).find((code) => code && code !== 'en');
  return (
    <section class="card refused">
      <div role="alert">
        <p class="title">
          <Icon shape={FileX} />
          <span>
            <b>{dropped.name}</b> Nothing was changed.
          </span>
        </p>
        {'unreadable' in refusal && <p>{refusal.unreadable}</p>}
        {doubts.map(({ message }) => (
          <p>{message}</p>
        ))}
      </div>
      <p class="buttons">
        {seems && (
          <button type="button" onClick={() => onRetry({ ...dropped, language: seems })}>
            Open it as {nameOf(seems)}
          </button>
        )}
        <button type="button" onClick={() => onRetry(undefined)}>
          Dismiss
        </button>
        {doubts.length > 0 && (
          <button type="button" class="danger" onClick={() => onRetry({ ...dropped, force: true })}>
            Take it anyway
          </button>
        )}
      </p>
      <ImportOptions file={dropped} open={doubts.length === 0} onRetry={onRetry} />
      {changes.length > 0 && (
        <details>
          <summary>It would change {counted(changes.length, 'text')}</summary>
          <ul class="rows">
            {changes.map((change) => (
              <li key={change.key}>
                <code>{change.key}</code>
                <Comparison {...change} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

function TakenFile({ file, ...props }: ChangesProps & { readonly file: NonNullable<Draft['file']> }): VNode {
  const { workspace, draft, dropped, onDraft, onRetry } = props;
  const { name, texts, findings } = file;
  const covered = Object.keys(draft.edits).filter((key) => key in texts && texts[key] !== draft.edits[key]);
  const isLast = dropped?.isTaken && dropped.name === name && dropped.language === workspace.language;
  return (
    <section class="card taken">
      <p class="title" role="status">
        <Icon shape={FileCheck} />
        <span>
          <b>{name}</b> It changes {counted(Object.keys(texts).length, 'text')} in{' '}
          {nameOf(workspace.language)}.
          {findings.length > 0 && ` See Problems for ${counted(findings.length, 'remark')}.`}
        </span>
      </p>
      {findings.map(({ key, message }) => key === '' && <p class="remark">{message}</p>)}
      {covered.length > 0 && (
        <p class="remark">Your edits stand in place of {covered.length} of its texts.</p>
      )}
      <p class="buttons">
        {covered.length > 0 && (
          <button type="button" onClick={() => onDraft({ edits: without(draft.edits, covered) })}>
            Use the file’s texts
          </button>
        )}
        <button type="button" onClick={() => onDraft({ file: undefined })}>
          Put the file away
        </button>
      </p>
      {isLast && <ImportOptions file={dropped} open={false} onRetry={onRetry} />}
    </section>
  );
}

function ImportOptions({
  file,
  open,
  onRetry,
}: { readonly file: DroppedFile; readonly open: boolean } & Pick<ChangesProps, 'onRetry'>): VNode {
  // An override was given for one reading of the file, and not for any other.
  const retry = (change: Partial<DroppedFile>): void => onRetry({ ...file, force: false, ...change });
  return (
    <details class="options" open={open}>
      <summary>Import options</summary>
      {(Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((name) => (
        <label key={name}>
          {FIELDS[name]}
          <input
            type="text"
            name={name}
            defaultValue={file[name] ?? ''}
            key={file[name]}
            onChange={({ currentTarget: { value } }) =>
              retry({ [name]: name === 'language' ? value : value.trim() || undefined })
            }
          />
        </label>
      ))}
      {(Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => (
        <label key={name}>
          {SWITCHES[name]}
          <input
            type="checkbox"
            name={name}
            checked={file[name] ?? false}
            onChange={({ currentTarget }) => retry({ [name]: currentTarget.checked })}
          />
        </label>
      ))}
    </details>
  );
}

/** Takes a file that is dropped on any of the windows. True while one is held over them. */
export function useFileDrop(windows: readonly Window[], onFile: (file: File) => void): boolean {
  const [over, setOver] = useState(false);
  useLayoutEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      const file = event.dataTransfer.files[0];
      if (event.type === 'drop' && file) onFile(file);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      for (const target of windows) target.addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  });
  return over;
}
