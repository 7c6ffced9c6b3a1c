import type { Element, Node } from '@xmldom/xmldom';
import { attribute, childrenOf, descendantsOf, isElement, isText } from './xml.ts';

const CODES = ['ph', 'x', 'bx', 'ex', 'bpt', 'ept', 'it', 'sc', 'ec'];

/** The text of a source or a target, with each inline tag as what it stands for. */
export function contentOf(parent: Element | undefined, unit: Element): string {
  return Array.from(parent?.childNodes ?? [], (node) => textOf(node, unit)).join('');
}

/** True if a source or a target has a tag whose text the file does not give. */
export function hasUnknownCode(parent: Element | undefined, unit: Element): boolean {
  return CODES.some((name) => descendantsOf(parent, name).some((code) => textOf(code, unit) === ''));
}

function textOf(node: Node, unit: Element): string {
  if (isText(node)) return node.nodeValue ?? '';
  if (!isElement(node) || attribute(node, 'mtype')?.endsWith('deleted')) return '';
  const hex = attribute(node, 'hex') ?? /^x-cp-(.*)/.exec(attribute(node, 'ctype') ?? '')?.[1] ?? '';
  if (/^(10[\da-f]{4}|0?[\da-f]{1,5})$/i.test(hex)) return String.fromCodePoint(parseInt(hex, 16));
  if (CODES.includes(node.localName ?? '')) return codeOf(node, unit) ?? sourceCodeOf(node, unit) ?? '';
  const [start = '', end = ''] = ['dataRefStart', 'dataRefEnd'].map((name) => dataOf(node, name, unit));
  return start + contentOf(node, unit) + end;
}

function codeOf(code: Element, unit: Element): string | undefined {
  const texts = [
    contentOf(code, unit),
    dataOf(code, 'dataRef', unit),
    attribute(code, 'equiv-text', 'equiv'),
    attribute(code, 'disp'),
  ];
  return texts.find((text) => text?.includes('{{')) ?? texts.find((text) => text);
}

/** A tool may spell a tag out in the source only, and repeat just its id in the target. */
function sourceCodeOf(code: Element, unit: Element): string | undefined {
  const id = attribute(code, 'copyOf', 'id');
  const twin = descendantsOf(unit, 'source')
    .flatMap((source) => descendantsOf(source, code.localName ?? ''))
    .find((other) => attribute(other, 'id') === id);
  return twin && codeOf(twin, unit);
}

function dataOf(code: Element, reference: string, unit: Element): string | undefined {
  const id = attribute(code, reference);
  if (id === undefined) return undefined;
  const data = childrenOf(childrenOf(unit, 'originalData')[0], 'data');
  return data.find((item) => attribute(item, 'id') === id)?.textContent ?? undefined;
}

/** Takes out what a pretty-printer put in, unless the file asks for its spaces to be kept. */
export function unindented(text: string, element: Element | undefined): string {
  for (let node: Node | null = element ?? null; node && isElement(node); node = node.parentNode) {
    const space = attribute(node, 'xml:space');
    if (space === 'preserve' && !isBesideIndentedSource(element)) return text;
    if (space) break;
  }
  return text.replace(/[ \t\n]+/g, (gap, at: number) => {
    if (!gap.includes('\n')) return gap;
    if (at === 0 || at + gap.length === text.length) return '';
    return gap.endsWith('\n') ? gap : ' ';
  });
}

/** Some pretty-printers ignore xml:space, and then the source too stands on a line of its own. */
function isBesideIndentedSource(element: Element | undefined): boolean {
  const parent = element?.parentNode;
  const [source] = parent && isElement(parent) ? childrenOf(parent, 'source') : [];
  return /^\n[ \t]+\S.*\n[ \t]+$/s.test(source?.textContent ?? '');
}
