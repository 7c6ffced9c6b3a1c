import { ChevronDown, ChevronUp, X, type IconNode } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../../../client/ui/icon.tsx';
import { lengthOf } from '../../../l10n/check.ts';
import { directionOf } from '../../../locale/language.ts';
import { isFitError } from '../frame-api.ts';
import { isPseudo } from '../pseudo.ts';
import type { Place } from './fit-check.ts';
import { placeName, type Misfit } from './problems.tsx';
import { Badges } from './text-list.tsx';
import { nameOf, type Row } from './translation.ts';

interface EditorProps {
  readonly language: string;
  readonly row: Row;
  /** The row alone, or each form of its plural. */
  readonly forms: readonly Row[];
  /** It changes at each pick, which takes the focus to the text again. */
  readonly pick: unknown;
  /** Other keys that had a part in the text that was picked on the table. */
  readonly related: readonly string[];
  readonly misfits: readonly Misfit[];
  /** Where a player meets it, in words. */
  readonly where: string;
  /** Without a text, it takes the edit back. */
  readonly onEdit: (key: string, text?: string) => void;
  readonly onBlur: () => void;
  readonly onSelect: (key: string | undefined, place?: Place) => void;
  readonly onMove: (by: -1 | 1) => void;
}

export function Editor(props: EditorProps): VNode {
  const { row, forms, related, misfits, where, onSelect, onMove } = props;
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const field = section.current?.querySelector<HTMLTextAreaElement>(`[name="${row.key}"]`);
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  }, [props.pick]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Escape') onSelect(undefined);
    if (event.key !== 'Enter' || !(event.target instanceof HTMLTextAreaElement)) return;
    // No text of the game has a line break.
    event.preventDefault();
    onMove(event.shiftKey ? -1 : 1);
  }
  const tool = (label: string, icon: IconNode, onClick: () => void): VNode => (
    <button type="button" class="tool" aria-label={label} title={label} onClick={onClick}>
      <Icon shape={icon} />
    </button>
  );
  return (
    <section class="editor" aria-label="Editor" ref={section} onKeyDown={onKeyDown}>
      <div class="heading">
        <code>{row.plural?.stem ?? row.key}</code>
        <Badges row={row} />
        {tool('Previous text (Shift+Enter)', ChevronUp, () => onMove(-1))}
        {tool('Next text (Enter)', ChevronDown, () => onMove(1))}
        {tool('Close the editor (Escape)', X, () => onSelect(undefined))}
      </div>
      <div class="scrolls">
        <h2>English</h2>
        <p class="source" lang="en">
          {row.english.split(/(\{\{.*?\}\})/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}
        </p>
        {forms.map((form) => (
          <Field key={form.key} {...props} row={form} />
        ))}
        {misfits.map((misfit) => (
          <p class={isFitError(misfit) ? 'remark fault' : 'remark'} data-flag={misfit.kind}>
            {misfit.detail}{' '}
            <button type="button" class="link" onClick={() => onSelect(row.key, misfit)}>
              {placeName(misfit)}
            </button>
          </p>
        ))}
        <h2>Note</h2>
        <p class="note">
          {row.note} <span class="muted">{where}</span>
        </p>
        {related.length > 0 && (
          <p class="chips muted">
            Also in this text:
            {related.map((key) => (
              <button key={key} type="button" onClick={() => onSelect(key)}>
                <code>{key}</code>
              </button>
            ))}
          </p>
        )}
      </div>
    </section>
  );
}

function Field({ language, row, onEdit, onBlur }: EditorProps): VNode {
  const { key, text, limit, plural, samples, faults, fallback, playing, edit } = row;
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const area = field.current;
    if (!area) return;
    area.style.height = '0';
    area.style.height = `${area.scrollHeight + 2}px`;
  }, [text, playing]);

  function insert(placeholder: string): void {
    const area = field.current;
    if (!area) return;
    area.focus();
    area.setRangeText(placeholder, area.selectionStart, area.selectionEnd, 'end');
    onEdit(key, area.value);
  }
  const readOnly = isPseudo(language);
  const length = lengthOf(text);
  return (
    <div class="field">
      <div class="heading">
        <label for={`text-${key}`}>
          {plural ? `${plural.form}${plural.optional ? ', optional' : ''}` : nameOf(language)}
          {plural && <small> for {samples.count}</small>}
        </label>
        {fallback && text === '' && (
          <button
            type="button"
            class="link"
            onClick={() => onEdit(key, playing.replace(/^\u2068|\u2069$/g, ''))}
          >
            Copy the {nameOf(fallback)}
          </button>
        )}
        {edit !== undefined && (
          <button type="button" class="link" onClick={() => onEdit(key)}>
            Revert
          </button>
        )}
        <span class={length > (limit ?? Infinity) ? 'count bad' : 'count'}>
          {limit === undefined ? length : `${length} / ${limit}`}
        </span>
      </div>
      <textarea
        ref={field}
        id={`text-${key}`}
        name={key}
        lang={language}
        dir={directionOf(language)}
        value={text}
        placeholder={fallback && playing}
        readOnly={readOnly}
        aria-invalid={row.isBroken}
        aria-describedby={`faults-${key}`}
        onInput={({ currentTarget }) => onEdit(key, currentTarget.value)}
        onBlur={onBlur}
      />
      {!readOnly && (
        <p class="chips">
          {Object.entries(samples)
            .filter(([name]) => !plural || name !== 'count' || !text.includes('{{count}}'))
            .map(([name, sample]) => (
              <button key={name} type="button" title="Insert it" onClick={() => insert(`{{${name}}}`)}>
                <code>{`{{${name}}}`}</code> {sample}
              </button>
            ))}
        </p>
      )}
      <div id={`faults-${key}`} aria-live="polite">
        {faults.map(({ kind, message }) => (
          <p class="remark fault" data-finding={kind}>
            {message}
          </p>
        ))}
        {edit !== undefined && edit !== playing && playing !== '' && (
          <p class="remark">
            Until then, players read “<bdi>{playing}</bdi>”.
          </p>
        )}
      </div>
    </div>
  );
}
