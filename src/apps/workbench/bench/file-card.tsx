import { FileUp } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../../client/ui/icon.tsx';
import { EXTENSIONS } from '../../../l10n/files.ts';
import type { Dropped } from './draft.ts';

interface FileCardProps {
  readonly file: Dropped | null;
  /** Absent where the file could not be read. */
  readonly changed: number | undefined;
  readonly onFile: (file: File) => void;
  readonly onChange: (file: Dropped | null) => void;
}

// By the flags of `locale import`, which the readers' messages name.
const FIELDS = ['encoding', 'column', 'sheet'] as const;
const SWITCHES = {
  acceptReview: '--accept-review',
  acceptOutdated: '--accept-outdated',
  ignoreLanguage: '--ignore-language',
};

export function FileCard({ file, changed, onFile, onChange }: FileCardProps): VNode {
  function onPick(input: HTMLInputElement): void {
    const picked = input.files?.[0];
    if (picked) onFile(picked);
    // Or picking the same file again, once it is mended, would be no change.
    input.value = '';
  }
  return (
    <section class="file">
      <label class="drop">
        <Icon shape={FileUp} />
        <span>
          <b>{file?.name ?? 'Drop a translated file, or choose one'}</b>
          {!file && 'XLIFF, PO, CSV, XLSX or JSON. It stays on this computer.'}
          {file &&
            changed !== undefined &&
            `It changes ${changed} ${changed === 1 ? 'text' : 'texts'}. Drop it again after each edit.`}
        </span>
        <input
          type="file"
          accept={EXTENSIONS.join()}
          onChange={({ currentTarget }) => onPick(currentTarget)}
        />
      </label>
      {file && <Options file={file} unread={changed === undefined} onChange={onChange} />}
    </section>
  );
}

function Options({
  file,
  unread,
  onChange,
}: { readonly file: Dropped; readonly unread: boolean } & Pick<FileCardProps, 'onChange'>): VNode {
  const field = (name: 'language' | (typeof FIELDS)[number], label: string): VNode => (
    <label key={name}>
      {label}
      <input
        type="text"
        name={name}
        defaultValue={file[name] ?? ''}
        key={file[name]}
        onChange={({ currentTarget: { value } }) =>
          onChange({ ...file, [name]: name === 'language' ? value : value.trim() || undefined })
        }
      />
    </label>
  );
  return (
    <>
      <div class="file-row">
        {field('language', 'Its language')}
        <button type="button" onClick={() => onChange(null)}>
          Put the file away
        </button>
      </div>
      <details open={unread}>
        <summary>Import options</summary>
        {FIELDS.map((name) => field(name, `--${name}`))}
        {(Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => (
          <label key={name}>
            {SWITCHES[name]}
            <input
              type="checkbox"
              name={name}
              checked={file[name] ?? false}
              onChange={({ currentTarget }) => onChange({ ...file, [name]: currentTarget.checked })}
            />
          </label>
        ))}
      </details>
    </>
  );
}
