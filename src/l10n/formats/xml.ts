import { DOMParser, type Element, type Node } from '@xmldom/xmldom';
import { FileError } from '../entry.ts';

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** What XML 1.0 cannot hold, even as a reference. */
export const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export const XML_ENCODING = /^\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']+)/;

export function parseXml(xml: string): Element {
  let fault: string | undefined;
  const parser = new DOMParser({
    // The default would also turn U+0085 and U+2028 into line feeds, as only XML 1.1 does.
    normalizeLineEndings: (text) => text.replace(/\r\n?/g, '\n'),
    onError(level, message, { locator }: { locator?: { lineNumber?: number } }) {
      if (level === 'warning') return;
      fault ??= `It is not well-formed XML near line ${locator?.lineNumber ?? 1}: ${message.slice(0, 200)}`;
      throw new FileError(fault);
    },
  });
  try {
    const root = parser.parseFromString(xml.trim(), 'text/xml').documentElement;
    if (root) return root;
  } catch (error) {
    if (fault === undefined) throw error;
  }
  throw new FileError(fault ?? 'It is not XML.');
}

export function isElement(node: Node): node is Element {
  return node.nodeType === node.ELEMENT_NODE;
}

export function isText(node: Node): boolean {
  return node.nodeType === node.TEXT_NODE || node.nodeType === node.CDATA_SECTION_NODE;
}

export function childrenOf(parent: Element | undefined, ...names: string[]): Element[] {
  const elements = Array.from(parent?.childNodes ?? []).filter(isElement);
  return elements.filter(({ localName }) => names.includes(localName ?? ''));
}

export function descendantsOf(parent: Element | undefined, name: string): Element[] {
  return Array.from(parent?.getElementsByTagNameNS('*', name) ?? []);
}

/** The first of the attributes that has a value. */
export function attribute(element: Element | undefined, ...names: string[]): string | undefined {
  return names.map((name) => element?.getAttribute(name) ?? '').find((value) => value !== '');
}

export function escapeXml(text: string): string {
  const named: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
  return text.replace(/[&<>"\r\x85\u2028\u2029]/g, (sign) => named[sign] ?? `&#${sign.charCodeAt(0)};`);
}

export function hexOf(character: string): string {
  return character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
}
