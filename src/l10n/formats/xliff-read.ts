import type { Element } from '@xmldom/xmldom';
import { FileError, isBlank, type Entry, type Reading } from '../entry.ts';
import { contentOf, hasUnknownCode, unindented } from './xliff-inline.ts';
import { attribute, childrenOf, descendantsOf, isText, parseXml } from './xml.ts';

const UNFINISHED = /^(new|initial)$|needs-|fuzzy|rejected|[:-]review$/;

/** Each inline tag is looked up among the others, which a huge unit would make slow. */
const MAX_ELEMENTS = 300;

const PARTLY = 'Only some of its segments are translated. Translate the rest.';
const MISPLACED = 'It has a second <target>, or text outside one. Put the whole translation in one <target>.';
const UNKNOWN_TAG =
  'It has an inline tag that does not say what it stands for. Type the {{placeholder}} instead.';

/** Reads versions 1 and 2, which their units tell apart. */
export function readXliff(xml: string): Reading {
  const root = parseXml(xml);
  if (root.localName !== 'xliff') throw new FileError(`It is not XLIFF: its root is <${root.tagName}>.`);
  return {
    entries: [...unitsIn(root, 'trans-unit').map(fromTransUnit), ...unitsIn(root, 'unit').map(fromUnit)],
    languages: [root, ...childrenOf(root, 'file')].flatMap(
      (element) => attribute(element, 'trgLang', 'target-language') ?? [],
    ),
  };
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
    states: [attribute(target, 'state')],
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
    states: segments.flatMap(({ part }) => [attribute(part, 'state'), attribute(part, 'subState')]),
    partial: segments.some(({ english, text }) => isBlank(text) && !isBlank(english)),
  });
}

interface Content {
  readonly english: string;
  readonly text: string;
  /** The elements that hold its sources and targets. */
  readonly parts: readonly Element[];
  readonly states: readonly (string | undefined)[];
  readonly partial: boolean;
}

function entryOf(unit: Element, { english, text, parts, states, partial }: Content): Entry {
  const isUnclear = (side: string): boolean =>
    parts.some((part) => hasUnknownCode(childrenOf(part, side)[0], unit));
  const fault = partial ? PARTLY : isUnclear('target') ? UNKNOWN_TAG : undefined;
  return {
    key: attribute(unit, 'resname', 'name', 'id')?.trim() ?? '',
    text,
    place: `line ${unit.lineNumber ?? 1}`,
    english: isUnclear('source') ? undefined : english,
    forReview: states.some((state) => UNFINISHED.test(state ?? '')),
    unreadable: [unit, ...parts].some(hasMisplacedText) ? MISPLACED : isBlank(text) ? undefined : fault,
  };
}

function hasMisplacedText(part: Element): boolean {
  const loose = Array.from(part.childNodes).some((node) => isText(node) && !isBlank(node.nodeValue ?? ''));
  return loose || childrenOf(part, 'target').length > 1;
}
