import { DOMParser, type Element, type Node } from '@xmldom/xmldom';
import { FileError, isBlank, type Entry, type ParsedFile, type ReadOptions } from '../entry.ts';
import { bareKey, commentLines, isGameKey, type TranslatedUnit } from '../units.ts';
import { readHeader, type PoHeader } from './po.ts';
import { escapeXml, hexOf, NOT_XML } from './xml.ts';

export const XML_ENCODING = /^\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']+)/;

/** A state of either version, or a tool's own after `x-` or its prefix. */
const UNFINISHED =
  /^(new|initial)$|needs-|fuzzy|rejected|draft|pre-?translat|machine|suggest|[:-](review|mt)$/i;
const CONFIRMED = /^(translated|signed-off|final)$/;
/** A `state-qualifier` for a text that a tool put there. It stays after a translator has confirmed the text. */
const SUGGESTED = /fuzzy|suggestion|leveraged|[:-]mt$/;
const CONFIRMED_IN_TRADOS = /^(Translated|Approved)/;
const UNFINISHED_IN_MEMOQ =
  /^(NotStarted|PreTranslated|PartiallyEdited|Assembled|MachineTranslated|Rejected|Auto)/;

/** Each inline tag is looked up among the others, which a huge unit would make slow. */
const MAX_ELEMENTS = 300;

const PARTLY = 'Only some of its segments are translated. Translate the rest.';
const MISPLACED = 'It has a second <target>, or text outside one. Put the whole translation in one <target>.';
const UNKNOWN_TAG =
  'It has an inline tag that does not say what it stands for. Type the {{placeholder}} instead.';

/** Reads versions 1 and 2, which their units tell apart. */
export function readXliff(xml: string, { language }: ReadOptions): ParsedFile {
  const root = parseXml(xml);
  if (root.localName !== 'xliff') throw new FileError(`It is not XLIFF: its root is <${root.tagName}>.`);
  const transUnits = unitsIn(root, 'trans-unit');
  const poHeader = transUnits.find((unit) => attribute(unit, 'restype') === 'x-gettext-domain-header');
  const header = readHeader(childrenOf(poHeader, 'target')[0]?.textContent ?? '', language);
  const version1 = transUnits.flatMap((unit) => {
    const group = unit.parentNode;
    if (!group || !isElement(group) || attribute(group, 'restype') !== 'x-gettext-plurals') {
      return unit === poHeader ? [] : fromTransUnit(unit);
    }
    return unit === childrenOf(group, 'trans-unit')[0] ? fromPluralGroup(group, header) : [];
  });
  const declared = [root, ...childrenOf(root, 'file')].flatMap(
    (element) => attribute(element, 'trgLang', 'target-language') ?? [],
  );
  return {
    entries: [...version1, ...unitsIn(root, 'unit').map(fromUnit)],
    languages: [...declared, ...header.languages],
  };
}

/** A plural that came from a PO file has a unit for each slot, and its English is the PO file's two texts. */
function fromPluralGroup(group: Element, header: PoHeader): Entry[] {
  const given = childrenOf(group, 'trans-unit').map(fromTransUnit);
  // A language with one form still gets a unit for the English plural.
  const texts = given
    .map(({ text }) => text)
    .filter((text, slot) => slot !== 1 || given.length > 2 || text !== '');
  const { slots, unreadable } = header.slotsFor(texts);
  const stem = keyOf(group);
  return Array.from(slots, ([form, slot]) => ({
    ...given[slot],
    key: `${stem}_${form}`,
    text: given[slot]?.text ?? '',
    english: given[form === 'one' ? 0 : 1]?.english,
    forReview: given.some(({ forReview }) => forReview),
    unreadable: given[slot]?.unreadable ?? unreadable,
  }));
}

/** Tools that number their units keep the key as a context. */
function keyOf(unit: Element): string {
  const names = ['resname', 'name', 'id'].flatMap((name) => attribute(unit, name) ?? []);
  const contexts = descendantsOf(unit, 'context').map(({ textContent }) => textContent ?? '');
  return [...names, ...contexts].map(bareKey).find(isGameKey) ?? names[0]?.trim() ?? '';
}

/** XLIFF 1.2 lets each tool say in its own way that nobody has confirmed a text. */
function isDraft(unit: Element, target: Element | undefined): boolean {
  const [state, qualifier = ''] = [attribute(target, 'state'), attribute(target, 'state-qualifier')];
  const isConfirmed = state === undefined ? attribute(unit, 'approved') === 'yes' : CONFIRMED.test(state);
  const segments = childrenOf(childrenOf(unit, 'seg-defs')[0], 'seg');
  return (
    UNFINISHED.test(state ?? '') ||
    qualifier.startsWith('rejected') ||
    (SUGGESTED.test(qualifier) && !isConfirmed) ||
    segments.some((segment) => !CONFIRMED_IN_TRADOS.test(attribute(segment, 'conf') ?? '')) ||
    UNFINISHED_IN_MEMOQ.test(attribute(unit, 'mq:status') ?? '') ||
    // Phrase
    attribute(unit, 'm:confirmed') === '0'
  );
}

function unitsIn(root: Element, name: string): Element[] {
  const units = descendantsOf(root, name);
  const huge = units.find((unit) => descendantsOf(unit, '*').length > MAX_ELEMENTS);
  if (!huge) return units;
  throw new FileError(
    `The unit at line ${huge.lineNumber ?? 1} has over ${MAX_ELEMENTS} elements. Remove its extra tags.`,
  );
}

function fromTransUnit(unit: Element): Entry {
  const [[source], [target]] = [childrenOf(unit, 'source'), childrenOf(unit, 'target')];
  const segmentsOf = (parent: Element | undefined): string[] =>
    descendantsOf(parent, 'mrk')
      .filter((mark) => attribute(mark, 'mtype') === 'seg')
      .map((mark) => contentOf(mark, unit));
  const segments = segmentsOf(target);
  const lacking =
    segments.length > 0 && segments.length < segmentsOf(childrenOf(unit, 'seg-source')[0]).length;
  return entryOf(unit, {
    english: unindented(contentOf(source, unit), source),
    text: unindented(contentOf(target, unit), target),
    parts: [unit],
    forReview: isDraft(unit, target),
    partial: lacking || segments.some(isBlank),
  });
}

function fromUnit(unit: Element): Entry {
  const parts = childrenOf(unit, 'segment', 'ignorable').map((part, index) => {
    const [[source], [target]] = [childrenOf(part, 'source'), childrenOf(part, 'target')];
    const english = unindented(contentOf(source, unit), source);
    const isSegment = part.localName === 'segment';
    const text = target || isSegment ? unindented(contentOf(target, unit), target) : english;
    return { part, english, text, isSegment, order: Number(attribute(target, 'order') ?? index + 1) };
  });
  const segments = parts.filter(({ isSegment }) => isSegment);
  const inOrder = parts.toSorted((a, b) => a.order - b.order);
  return entryOf(unit, {
    english: parts.map(({ english }) => english).join(''),
    text: segments.every(({ text }) => isBlank(text)) ? '' : inOrder.map(({ text }) => text).join(''),
    parts: parts.map(({ part }) => part),
    forReview: segments.some(({ part }) =>
      ['state', 'subState'].some((name) => UNFINISHED.test(attribute(part, name) ?? '')),
    ),
    partial: segments.some(({ english, text }) => isBlank(text) && !isBlank(english)),
  });
}

interface Content {
  readonly english: string;
  readonly text: string;
  /** The elements that hold its sources and targets. */
  readonly parts: readonly Element[];
  readonly forReview: boolean;
  readonly partial: boolean;
}

function entryOf(unit: Element, { english, text, parts, forReview, partial }: Content): Entry {
  const isUnclear = (side: string): boolean =>
    parts.some((part) => hasUnknownCode(childrenOf(part, side)[0], unit));
  const fault = partial ? PARTLY : isUnclear('target') ? UNKNOWN_TAG : undefined;
  return {
    key: keyOf(unit),
    text,
    place: `line ${unit.lineNumber ?? 1}`,
    english: isUnclear('source') ? undefined : english,
    forReview,
    unreadable: [unit, ...parts].some(hasMisplacedText) ? MISPLACED : isBlank(text) ? undefined : fault,
  };
}

function hasMisplacedText(part: Element): boolean {
  const loose = Array.from(part.childNodes).some((node) => isText(node) && !isBlank(node.nodeValue ?? ''));
  return loose || childrenOf(part, 'target').length > 1;
}

const INLINE_CODES = ['ph', 'x', 'bx', 'ex', 'bpt', 'ept', 'it', 'sc', 'ec'];

/** The text of a source or a target, with each inline tag as what it stands for. */
function contentOf(parent: Element | undefined, unit: Element): string {
  return Array.from(parent?.childNodes ?? [], (node) => textOf(node, unit)).join('');
}

/** True if a source or a target has a tag whose text the file does not give. */
function hasUnknownCode(parent: Element | undefined, unit: Element): boolean {
  return INLINE_CODES.some((name) => descendantsOf(parent, name).some((code) => textOf(code, unit) === ''));
}

function textOf(node: Node, unit: Element): string {
  if (isText(node)) return node.nodeValue ?? '';
  if (!isElement(node) || attribute(node, 'mtype')?.endsWith('deleted')) return '';
  const hex = attribute(node, 'hex') ?? /^x-cp-(.*)/.exec(attribute(node, 'ctype') ?? '')?.[1] ?? '';
  if (/^(10[\da-f]{4}|0?[\da-f]{1,5})$/i.test(hex)) return String.fromCodePoint(parseInt(hex, 16));
  if (INLINE_CODES.includes(node.localName ?? ''))
    return codeOf(node, unit) ?? sourceCodeOf(node, unit) ?? '';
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
function unindented(text: string, element: Element | undefined): string {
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

function parseXml(xml: string): Element {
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
  const isCut = xml.includes('xliff') && !/xliff\s*>/.test(xml);
  throw new FileError(`${fault ?? 'It is not XML.'}${isCut ? '. The file seems to be cut short.' : ''}`);
}

function isElement(node: Node): node is Element {
  return node.nodeType === node.ELEMENT_NODE;
}

function isText(node: Node): boolean {
  return node.nodeType === node.TEXT_NODE || node.nodeType === node.CDATA_SECTION_NODE;
}

function childrenOf(parent: Element | undefined, ...names: string[]): Element[] {
  const elements = Array.from(parent?.childNodes ?? []).filter(isElement);
  return elements.filter(({ localName }) => names.includes(localName ?? ''));
}

function descendantsOf(parent: Element | undefined, name: string): Element[] {
  return Array.from(parent?.getElementsByTagNameNS('*', name) ?? []);
}

/** The first of the attributes that has a value. */
function attribute(element: Element | undefined, ...names: string[]): string | undefined {
  return names.map((name) => element?.getAttribute(name) ?? '').find((value) => value !== '');
}

export type XliffVersion = '1.2' | '2.0';

const FILE = 'blackjack-table';

/** An empty target gets no state, since whoever fills it in a text editor would leave "needs-translation" behind. */
export function writeXliff(units: TranslatedUnit[], language: string, version: XliffVersion): string {
  const lines = (version === '1.2' ? version1Lines : version2Lines)(units, language);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join('\n')}\n`;
}

function version1Lines(units: readonly TranslatedUnit[], language: string): string[] {
  const content = (text: string): string =>
    escapeXml(text).replace(NOT_XML, (sign, at: number) => `<x id="c${at}" ctype="x-cp-${hexOf(sign)}"/>`);
  const body = units.flatMap((unit) => {
    const key = escapeXml(unit.key);
    const limit = unit.limit === undefined ? '' : ` maxwidth="${unit.limit}" size-unit="char"`;
    // The Translate Toolkit, and so Weblate, takes any text that is not approved for a draft.
    const approved = unit.text && ' approved="yes"';
    return [
      `      <trans-unit id="${key}" resname="${key}"${limit}${approved} xml:space="preserve">`,
      `        <source>${content(unit.english)}</source>`,
      `        <target${unit.text && ' state="translated"'}>${content(unit.text)}</target>`,
      ...commentLines(unit).map((line) => `        <note from="developer">${escapeXml(line)}</note>`),
      '      </trans-unit>',
    ];
  });
  return [
    '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">',
    `  <file original="${FILE}" datatype="plaintext" source-language="en" target-language="${language}">`,
    '    <body>',
    ...body,
    '    </body>',
    '  </file>',
    '</xliff>',
  ];
}

function version2Lines(units: readonly TranslatedUnit[], language: string): string[] {
  const content = (text: string): string =>
    escapeXml(text).replace(NOT_XML, (sign) => `<cp hex="${hexOf(sign)}"/>`);
  const body = units.flatMap((unit) => {
    const limit = unit.limit === undefined ? '' : ` slr:sizeRestriction="${unit.limit}"`;
    const notes = commentLines(unit).map((line) => `        <note>${escapeXml(line)}</note>`);
    return [
      `    <unit id="${escapeXml(unit.key)}"${limit} xml:space="preserve">`,
      ...(notes.length > 0 ? ['      <notes>', ...notes, '      </notes>'] : []),
      `      <segment${unit.text && ' state="translated"'}>`,
      `        <source>${content(unit.english)}</source>`,
      `        <target>${content(unit.text)}</target>`,
      '      </segment>',
      '    </unit>',
    ];
  });
  return [
    '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" xmlns:slr="urn:oasis:names:tc:xliff:sizerestriction:2.0"' +
      ` version="2.0" srcLang="en" trgLang="${language}">`,
    `  <file id="${FILE}">`,
    '    <slr:profiles generalProfile="xliff:codepoints"/>',
    ...body,
    '  </file>',
    '</xliff>',
  ];
}
