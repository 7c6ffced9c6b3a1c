import type { Texts } from '../locale/texts.ts';
import { FileError, type Entry, type ParsedFile, type ReadOptions } from './entry.ts';
import { readCsv, writeCsv } from './formats/csv.ts';
import { decodeFile, markGarbled } from './formats/encoding.ts';
import { readJson, writeJson } from './formats/json.ts';
import { PO_CHARSET, readPo, writePo } from './formats/po.ts';
import { readXliff, writeXliff, XML_ENCODING, type XliffVersion } from './formats/xliff.ts';
import { readXlsx, writeXlsx } from './formats/xlsx.ts';
import { unitsOf, type TranslatedUnit } from './units.ts';

export const MAX_BYTES = 5_000_000;
const MAX_ENTRIES = 10_000;

interface WriteOptions {
  readonly english: Texts;
  readonly language: string;
  readonly current: Texts;
  readonly xliff?: XliffVersion;
}

interface Format {
  readonly read: (bytes: Uint8Array, options: ReadOptions) => ParsedFile | Promise<ParsedFile>;
  readonly write: (
    units: TranslatedUnit[],
    language: string,
    xliff: XliffVersion,
  ) => string | Promise<Uint8Array>;
}

function textReader(
  read: (text: string, options: ReadOptions) => ParsedFile,
  declaration?: RegExp,
): Format['read'] {
  return (bytes, options) => {
    const { text, inCodePage } = decodeFile(bytes, options, declaration);
    return { ...refuseDeepNesting(() => read(text, options)), inCodePage };
  };
}

const XLIFF: Format = { read: textReader(readXliff, XML_ENCODING), write: writeXliff };

const separatedBy = (separator: string): Format => ({
  read: textReader(readCsv),
  write: (units, language) => writeCsv(units, language, separator),
});

const textsOf = (units: TranslatedUnit[]): Texts =>
  Object.fromEntries(units.map(({ key, text }) => [key, text]));

const FORMATS = new Map<string, Format>([
  ['.xlf', XLIFF],
  ['.xliff', XLIFF],
  ['.po', { read: textReader(readPo, PO_CHARSET), write: writePo }],
  ['.csv', separatedBy(',')],
  ['.tsv', separatedBy('\t')],
  ['.txt', separatedBy('\t')],
  ['.xlsx', { read: readXlsx, write: writeXlsx }],
  ['.json', { read: textReader(readJson), write: (units) => writeJson(textsOf(units)) }],
]);

export const EXTENSIONS = [...FORMATS.keys()];

/** For a caller that knows the size before it has the bytes. */
export function refuseOversize(size: number): void {
  if (size <= MAX_BYTES) return;
  throw new FileError(
    `It is too large: the limit is ${MAX_BYTES / 1e6} MB. Remove pictures and other sheets, or split it.`,
  );
}

/** Reads a translator's file in the format that its name gives, or rejects with a FileError. */
export async function readTranslations(
  name: string,
  bytes: Uint8Array,
  options: ReadOptions,
): Promise<ParsedFile> {
  // Trados, memoQ and Phrase each have an extension for their own XLIFF.
  const { read } = formatOf(name.replace(/\.(sdl|mq|m)xliff$/i, '.xliff'));
  refuseOversize(bytes.length);
  if (bytes.length === 0) throw new FileError('The file is empty.');
  const file = await read(bytes, options);
  if (file.entries.length > MAX_ENTRIES) {
    throw new FileError(`It is too large: the limit is ${MAX_ENTRIES} entries. Keep only the game's keys.`);
  }
  const { language, encoding = '' } = options;
  return /^utf/i.test(encoding) ? file : { ...file, entries: markGarbled(file.entries, language) };
}

/** One of the game's own LANG.json files. Its texts are taken as they are, so that an import can mend them. */
export function readLanguageFile(json: string): readonly Entry[] {
  if (json === '') throw new FileError('The file is empty.');
  return refuseDeepNesting(() => readJson(json.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'))).entries;
}

export async function writeTranslations(name: string, options: WriteOptions): Promise<Uint8Array> {
  const { english, language, current, xliff = '1.2' } = options;
  const units = [...unitsOf(english, language).values()]
    .filter(({ key, plural }) => !plural?.optional || key in current)
    .map((unit) => ({ ...unit, text: current[unit.key] ?? '' }));
  const written = await formatOf(name).write(units, language, xliff);
  return typeof written === 'string' ? new TextEncoder().encode(written) : written;
}

function formatOf(name: string): Format {
  const format = FORMATS.get(name.slice(name.lastIndexOf('.')).toLowerCase());
  if (format) return format;
  throw new FileError(`Its extension names no known format. Use one of ${EXTENSIONS.join(', ')}.`);
}

function refuseDeepNesting(read: () => ParsedFile): ParsedFile {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes('stack'))) throw error;
    throw new FileError('It is nested too deeply to be a file of translations.');
  }
}
