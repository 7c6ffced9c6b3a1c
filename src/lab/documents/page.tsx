// What the pack's pages share. Each is one file with no script, which reads as well on paper as on a screen.
import type { ComponentChildren, VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Findings, Game } from '../findings.ts';

const STYLE = `
body { margin: 0 auto; max-width: 58rem; padding: 1.25rem; font: 1rem/1.5 system-ui, sans-serif; color: #1b2420; background: #fff }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.5rem; padding-bottom: .6rem; border-bottom: 3px solid #14583f }
a { color: #14583f }
h1 { margin: 1.5rem 0 .75rem; font-size: 1.9rem; line-height: 1.2 }
h2 { margin: 2.25rem 0 .5rem; font-size: 1.3rem }
h3 { margin: 1.5rem 0 .4rem; font-size: 1.05rem }
h2, h3 { break-after: avoid }
li { margin: .3rem 0 }
code, pre { font: .85em/1.5 ui-monospace, monospace; overflow-wrap: anywhere }
pre { padding: .6rem .8rem; background: #f1f4f2; white-space: pre-wrap }
small, footer { font-size: .85rem; color: #4d5a54 }
small { display: block; font-weight: 400 }
footer { margin-top: 3rem; padding-top: .6rem; border-top: 1px solid #d5dbd8 }
.scroll { margin: .75rem 0; overflow-x: auto }
table { width: 100%; border-collapse: collapse }
th, td { padding: .35rem .9rem .35rem 0; border-bottom: 1px solid #d5dbd8; text-align: start; vertical-align: top }
th { font-weight: 600 }
thead th { border-color: #1b2420; font-size: .85rem; vertical-align: bottom }
tr { break-inside: avoid }
.number { text-align: end; white-space: nowrap; font-variant-numeric: tabular-nums }
.verdict { padding: .1rem 1rem; border-left: 5px solid; background: #f1f4f2 }
.passed { color: #14583f; font-weight: 600 }
.failed { color: #a81724; font-weight: 700 }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(17.5rem, 1fr)); gap: 1rem; align-items: start }
.charts table { font-size: .8rem; table-layout: fixed; break-inside: avoid; print-color-adjust: exact }
.charts :is(th, td) { padding: .15rem 0; border: 1px solid #fff; text-align: center }
.charts thead th:first-child { width: 2.6rem }
.hit { background: #eceeed } .stand { background: #f8e08e } .double { background: #a5dcb0 }
.split { background: #a8d8f0 } .surrender { background: #efb8e0 }
@media print { body { padding: 0; font-size: 10pt } nav { display: none } }`;

export const PAGES = {
  'index.html': 'Overview',
  'shuffle.html': 'Shuffle',
  'tests.html': 'Tests',
  'checksums.html': 'Checksums',
};

/** Numbered, since two tables' names may differ in case alone and a disk may not tell them apart. */
export function fileOfGame({ games }: Findings, game: Game): string {
  return `game-${games.indexOf(game) + 1}-${game.name}.html`;
}

export function renderPage({ files }: Findings, title: string, contents: VNode): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · blackjack-table ${files.version}`}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body>
        <nav aria-label="The pack">
          {Object.entries(PAGES).map(([file, name]) => (
            <a href={file}>{name}</a>
          ))}
        </nav>
        <main>
          <h1>{title}</h1>
          {contents}
        </main>
        <footer>
          blackjack-table {files.version}, examined on {files.checkedAt.slice(0, 10)} at{' '}
          {files.checkedAt.slice(11, 16)} UTC. The software wrote this about itself. It is not a certificate.
        </footer>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}

interface TableProps {
  /** The first cell of each row is its heading. */
  readonly rows: readonly (readonly ComponentChildren[])[];
  readonly columns?: readonly string[];
  /** The columns that hold figures. */
  readonly numbers?: readonly number[];
}

export function Table({ rows, columns, numbers = [] }: TableProps): VNode {
  const classOf = (column: number): string | undefined => (numbers.includes(column) ? 'number' : undefined);
  return (
    <div class="scroll" tabIndex={0}>
      <table>
        {columns && (
          <thead>
            <tr>
              {columns.map((name, column) => (
                <th scope="col" class={classOf(column)}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map(([heading, ...cells]) => (
            <tr>
              <th scope="row" class={classOf(0)}>
                {heading}
              </th>
              {cells.map((cell, index) => (
                <td class={classOf(index + 1)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A text in which `backticks` mark code. */
export function Text({ children }: { readonly children: string }): VNode {
  return <>{children.split('`').map((part, index) => (index % 2 === 0 ? part : <code>{part}</code>))}</>;
}

export function Paragraphs({ texts }: { readonly texts: readonly string[] }): VNode {
  return (
    <>
      {texts.map((text) => (
        <p>
          <Text>{text}</Text>
        </p>
      ))}
    </>
  );
}

export function Items({ texts }: { readonly texts: readonly (string | false)[] }): VNode {
  return (
    <>
      {texts.map(
        (text) =>
          text && (
            <li>
              <Text>{text}</Text>
            </li>
          ),
      )}
    </>
  );
}

export function noted(text: ComponentChildren, note: ComponentChildren): VNode {
  return (
    <>
      {text}
      <small>{note}</small>
    </>
  );
}

export function percent(fraction: number, digits = 4): string {
  return `${(100 * fraction).toFixed(digits)}%`;
}

export function grouped(count: number): string {
  return count.toLocaleString('en');
}
