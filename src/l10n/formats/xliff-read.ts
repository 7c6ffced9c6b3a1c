import type { Element } from '@xmldom/xmldom';
import { FileError, isBlank, type Entry, type Reading } from '../entry.ts';
import { contentOf, LOST_CODE, unindented } from './xliff-inline.ts';
import { attribute, childrenOf, descendantsOf, parseXml } from './xml.ts';

const UNFINISHED = /^(new|initial)$|needs-|fuzzy|rejected|[:-]review$/;

const PARTLY = 'Only some of its segments are translated. Translate the rest.';
const UNKNOWN_TAG =
  'It has an inline tag that does not say what it stands for. Type the {{placeholder}} instead.';

/** Reads versions 1 and 2, which their units tell apart. */
export function readXliff(xml: string): Reading {
  const root = parseXml(xml);
  if (root.localName !== 'xliff') throw new FileError(`It is not XLIFF: its root is <${root.tagName}>.`);
  return {
    entries: [
      ...descendantsOf(root, 'trans-unit').map(fromTransUnit),
      ...descendantsOf(root, 'unit').map(fromUnit),
    ],
    languages: [root, ...childrenOf(root, 'file')].flatMap(
      (element) => attribute(element, 'trgLang', 'target-language') ?? [],
    ),
  };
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
    states: segments.flatMap(({ part }) => [attribute(part, 'state'), attribute(part, 'subState')]),
    partial: segments.some(({ english, text }) => isBlank(text) && !isBlank(english)),
  });
}

interface Content {
  readonly english: string;
  readonly text: string;
  readonly states: readonly (string | undefined)[];
  readonly partial: boolean;
}

function entryOf(unit: Element, { english, text, states, partial }: Content): Entry {
  const fault = partial ? PARTLY : text.includes(LOST_CODE) ? UNKNOWN_TAG : undefined;
  return {
    key: attribute(unit, 'resname', 'name', 'id')?.trim() ?? '',
    text,
    place: `line ${unit.lineNumber ?? 1}`,
    english: english.includes(LOST_CODE) ? undefined : english,
    forReview: states.some((state) => UNFINISHED.test(state ?? '')),
    unreadable: isBlank(text) ? undefined : fault,
  };
}
