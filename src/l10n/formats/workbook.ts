import type { Element } from '@xmldom/xmldom';
import { unzipSync, type Unzipped } from 'fflate';
import { FileError } from '../entry.ts';
import { attribute, childrenOf, descendantsOf, parseXml } from './xml.ts';

const MAX_UNPACKED_BYTES = 20_000_000;

export interface Workbook {
  readonly sheets: readonly { name: string; hidden: boolean; root: Element | undefined }[];
  readonly sharedStrings: readonly Element[];
  readonly styles: readonly { numberFormat: string; font: Element | undefined }[];
}

export function openWorkbook(bytes: Uint8Array): Workbook {
  const files = new Map(Object.entries(unpack(bytes)).map(([path, data]) => [path.toLowerCase(), data]));
  const part = (path: string): Element | undefined => {
    const data = files.get(path.toLowerCase());
    return data && parseXml(new TextDecoder().decode(data));
  };
  const book = part('xl/workbook.xml');
  if (!book) throw new FileError('It is a zip archive, but not an Excel workbook. Save it as .xlsx.');
  const links = childrenOf(part('xl/_rels/workbook.xml.rels'), 'Relationship');
  const linked = (test: (link: Element) => boolean | undefined): Element | undefined => {
    const target = attribute(links.find(test), 'Target') ?? '';
    return part(target.startsWith('/') ? target.slice(1) : `xl/${target}`);
  };
  const ofType = (type: string): Element | undefined =>
    linked((link) => attribute(link, 'Type')?.endsWith(type));
  const styles = ofType('/styles');
  const fonts = childrenOf(childrenOf(styles, 'fonts')[0], 'font');
  return {
    sheets: descendantsOf(book, 'sheet').map((sheet) => {
      const id = Array.from(sheet.attributes).find(({ localName }) => localName === 'id')?.value;
      return {
        name: attribute(sheet, 'name') ?? '',
        hidden: (attribute(sheet, 'state') ?? 'visible') !== 'visible',
        root: linked((link) => attribute(link, 'Id') === id),
      };
    }),
    sharedStrings: childrenOf(ofType('/sharedStrings'), 'si'),
    styles: childrenOf(childrenOf(styles, 'cellXfs')[0], 'xf').map((style) => ({
      numberFormat: attribute(style, 'numFmtId') ?? '0',
      font: fonts[Number(attribute(style, 'fontId') ?? 0)],
    })),
  };
}

function unpack(bytes: Uint8Array): Unzipped {
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
    throw new FileError(
      'It has a password, or is in the old .xls format. Save it as .xlsx, with no password.',
    );
  }
  let total = 0;
  try {
    return unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!/\.(xml|rels)$/i.test(name)) return false;
        total += originalSize;
        if (total <= MAX_UNPACKED_BYTES) return true;
        throw new FileError(
          `It is too large: the limit is ${MAX_UNPACKED_BYTES / 1e6} MB unpacked. Copy the rows to a new workbook.`,
        );
      },
    });
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw new FileError('It is not an .xlsx workbook, or it is cut short. If it is text, rename it to .csv.');
  }
}
