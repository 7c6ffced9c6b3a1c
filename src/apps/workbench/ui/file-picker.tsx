import { FileUp } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from '../../../client/ui/icon.tsx';
import { EXTENSIONS } from '../../../l10n/files.ts';
import type { DroppedFile } from './translation.ts';

interface FilePickerProps {
  readonly file: DroppedFile | null;
  /** Absent where the file could not be read. */
  readonly changed: number | undefined;
  readonly onFile: (file: File) => void;
  readonly onChange: (file: DroppedFile | null) => void;
}

type ImportOptionsProps = Omit<FilePickerProps, 'onFile'> & { readonly file: DroppedFile };

// By the flags of `locale import`, which the readers' messages name.
const FIELDS = ['encoding', 'column', 'sheet'] as const;
const SWITCHES = {
  acceptReview: '--accept-review',
  acceptOutdated: '--accept-outdated',
  ignoreLanguage: '--ignore-language',
};

export function FilePicker({ file, changed, onFile, onChange }: FilePickerProps): VNode {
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
      {file && <ImportOptions file={file} changed={changed} onChange={onChange} />}
    </section>
  );
}

function ImportOptions({ file, changed, onChange }: ImportOptionsProps): VNode {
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
      <details open={changed === undefined}>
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

/** Takes a file that is dropped on any of the windows. True while one is held over them. */
export function useFileDrop(
  windows: readonly (Window | null | undefined)[],
  onFile: (file: File) => void,
): boolean {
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
      for (const target of windows) target?.addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  });
  return over;
}
