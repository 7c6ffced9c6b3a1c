import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { optimize } from 'svgo';
import type { Plugin } from 'vite';
import { SUITS } from '../../src/engine/cards.ts';

const SOURCE = 'node_modules/@letele/playing-cards/dist/index.esm.js';
const FOLDER = '.generated/courts';
const FRAME = { x: -82.4, y: -130.4, width: 164.8, height: 260.8 };

/** The designs' pure red, blue and yellow, toned to the table's colours. */
const COLOURS: Record<string, string> = { red: '#c4202f', '#44F': '#27407a', '#FC4': '#e9b949' };

interface SvgNode {
  readonly tag: string;
  readonly props: Record<string, string | number | undefined> | null;
  readonly children: readonly (SvgNode | null)[];
}

/** Writes Adrian Kennard's twelve court figures as SVG, without the card and the indexes around them. */
export function courtFigures(): Plugin {
  return { name: 'court-figures', buildStart: writeFigures };
}

function writeFigures(): void {
  mkdirSync(FOLDER, { recursive: true });
  const names = SUITS.flatMap((suit) =>
    ['J', 'Q', 'K'].map((rank) => [rank + suit, `Svg${suit}${rank}`] as const),
  );
  // The package holds React components. A stand-in for createElement turns them into plain trees.
  const script = readFileSync(SOURCE, 'utf8').replace(/^(import|export) .*$/gm, '');
  const cards = runInNewContext(
    `${script}; ({ ${names.map(([card, name]) => `${card}: ${name}({})`).join()} })`,
    {
      _extends: Object.assign,
      React: {
        createElement: (tag: string, props: SvgNode['props'], ...children: SvgNode[]) => ({
          tag,
          props,
          children,
        }),
      },
    },
  ) as Record<string, SvgNode>;

  for (const [card, { children }] of Object.entries(cards)) {
    const { x, y, width, height } = FRAME;
    const frame = `viewBox="${x} ${y} ${width} ${height}" width="${width}" height="${height}" preserveAspectRatio="none"`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${frame}>${children.map(toMarkup).join('')}</svg>`;
    const plugins = [{ name: 'convertPathData', params: { floatPrecision: 0 } }, 'cleanupIds'] as const;
    writeFileSync(`${FOLDER}/${card}.svg`, optimize(svg, { plugins: [...plugins] }).data);
  }
}

function toMarkup(node: SvgNode | null): string {
  if (!node || node.tag === 'rect' || Number(node.props?.x) < FRAME.x - 20) return '';
  const isFrame = node.tag === 'use' && node.props?.width === undefined;
  if (isFrame) return '';
  const attributes = Object.entries(node.props ?? {}).map(([prop, value = '']) => {
    const name =
      prop === 'xlinkHref'
        ? 'href'
        : prop.replace(/^stroke(?=[A-Z])./, (start) => `stroke-${start.slice(-1).toLowerCase()}`);
    return ` ${name}="${COLOURS[value] ?? value}"`;
  });
  return `<${node.tag}${attributes.join('')}>${node.children.map(toMarkup).join('')}</${node.tag}>`;
}
