import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

export interface Column<Row> {
  readonly name: string;
  readonly cell: (row: Row) => ComponentChildren;
  readonly total?: ComponentChildren;
  /**
   * On a phone a row becomes a card. Its first column is the card's title, an `aside` goes beside that, a `text`
   * has a line of its own, and an `extra` is left out.
   */
  readonly kind?: 'figure' | 'aside' | 'figure aside' | 'text' | 'extra' | 'figure extra' | 'actions';
}

interface TableProps<Row> {
  readonly label: string;
  readonly columns: readonly (Column<Row> | false)[];
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => string | number;
  /** A click anywhere on a row follows the link in its first column. */
  readonly linked?: true;
  readonly marked?: Row;
  readonly showMore?: () => Promise<void>;
}

export function Table<Row>({
  label,
  rows,
  keyOf,
  linked,
  marked,
  showMore,
  ...props
}: TableProps<Row>): VNode {
  const columns = props.columns.filter((column) => column !== false);
  const [isBusy, setBusy] = useState(false);
  function more(): void {
    if (isBusy) return;
    setBusy(true);
    void showMore?.().finally(() => setBusy(false));
  }
  const cells = (content: (column: Column<Row>) => ComponentChildren): VNode[] =>
    columns.map((column) => (
      <td key={column.name} class={column.kind} data-label={column.name}>
        {content(column)}
      </td>
    ));
  return (
    <>
      <div class="scroller" tabIndex={0} role="group" aria-label={label}>
        <table class={linked && 'linked'} aria-label={label}>
          <thead>
            <tr>
              {columns.map(({ name, kind }) => (
                <th key={name} scope="col" class={kind}>
                  <span class={kind === 'actions' ? 'unseen' : undefined}>{name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr
                key={keyOf(row)}
                class={row === marked ? 'marked' : undefined}
                onClick={linked && followLink}
              >
                {cells(({ cell }) => cell(row))}
              </tr>
            ))}
          </tbody>
          {columns.some(({ total }) => total) && (
            <tfoot>
              <tr>{cells(({ total }) => total)}</tr>
            </tfoot>
          )}
        </table>
      </div>
      {showMore && (
        <footer>
          <button aria-disabled={isBusy} onClick={more}>
            Show more
          </button>
        </footer>
      )}
    </>
  );
}

function followLink({ target, currentTarget }: MouseEvent): void {
  if ((target as Element).closest('a, button') || getSelection()?.toString()) return;
  (currentTarget as Element).querySelector('a')?.click();
}
