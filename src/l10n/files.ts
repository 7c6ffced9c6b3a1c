import { FileError, type Reading, type ReadOptions, type Texts } from './entry.ts';
import { garbleTest } from './formats/code-pages.ts';
import { readCsv, writeCsv } from './formats/csv.ts';
import { decode } from './formats/decode.ts';
import { readJson } from './formats/json.ts';
import { charsetOfPo, readPo } from './formats/po-read.ts';
import { writePo } from './formats/po-write.ts';
import { readXliff } from './formats/xliff-read.ts';
import { writeXliff, type XliffVersion } from './formats/xliff-write.ts';
import { readXlsx } from './formats/xlsx-read.ts';
import { writeXlsx } from './formats/xlsx-write.ts';
import { charsetOfXml } from './formats/xml.ts';
import { isSameLanguage } from './language.ts';
import { knownLanguage } from '../locale/language.ts';
import { jsonOf } from './texts.ts';
import { unitsOf, type Row } from './units.ts';

export const MAX_BYTES = 5_000_000;
const MAX_ENTRIES = 10_000;

interface WriteOptions {
  readonly english: Texts;
  readonly language: string;
  readonly current: Texts;
  readonly xliff?: XliffVersion;
}

interface Format {
  readonly read: (bytes: Uint8Array, options: ReadOptions) => Reading;
  readonly write: (rows: readonly Row[], options: WriteOptions) => string | Uint8Array;
}

function textual(
  read: (text: string, options: ReadOptions) => Reading,
  charsetOf?: (start: string) => string | undefined,
): Format['read'] {
  return (bytes, options) => {
    const { text, ...source } = decode(bytes, options, charsetOf);
    return { ...read(text, options), ...source };
  };
}

const XLIFF: Format = {
  read: textual(readXliff, charsetOfXml),
  write: (rows, { language, xliff = '1.2' }) => writeXliff(rows, language, xliff),
};

const separatedBy = (separator: string): Format => ({
  read: textual(readCsv),
  write: (rows, { language }) => writeCsv(rows, language, separator),
});

const FORMATS = new Map<string, Format>([
  ['.xlf', XLIFF],
  ['.xliff', XLIFF],
  ['.po', { read: textual(readPo, charsetOfPo), write: (rows, { language }) => writePo(rows, language) }],
  ['.csv', separatedBy(',')],
  ['.tsv', separatedBy('\t')],
  ['.txt', separatedBy('\t')],
  ['.xlsx', { read: readXlsx, write: (rows, { language }) => writeXlsx(rows, language) }],
  ['.json', { read: textual(readJson), write: (rows) => jsonOf(new Map(rows.map((r) => [r.key, r.text]))) }],
]);

export const EXTENSIONS = [...FORMATS.keys()];

/** For a caller that knows the size before it has the bytes. */
export function refuseOversize(size: number): void {
  if (size <= MAX_BYTES) return;
  throw new FileError(
    `It is too large: the limit is ${MAX_BYTES / 1e6} MB. Remove pictures and other sheets, or split it.`,
  );
}

/** Reads a translator's file in the format that its name gives, or throws a FileError. */
export function readTranslations(name: string, bytes: Uint8Array, options: ReadOptions): Reading {
  const { read } = formatOf(name);
  refuseOversize(bytes.length);
  if (bytes.length === 0) throw new FileError('The file is empty.');
  const reading = withinTheStack(() => read(bytes, options));
  if (reading.entries.length > MAX_ENTRIES) {
    throw new FileError(`It is too large: the limit is ${MAX_ENTRIES} entries. Keep only the game's keys.`);
  }
  const { language, ignoreLanguage } = options;
  const other = reading.languages?.map(knownLanguage).find((code) => code && !isSameLanguage(code, language));
  if (other && !ignoreLanguage) {
    throw new FileError(
      `It says that its language is ${other}, not ${language}. If it is wrong, use --ignore-language.`,
    );
  }
  return /^utf/i.test(options.encoding ?? '') ? reading : withGarbledMarked(reading, language);
}

/** A file that was garbled and then worked on has sound texts too, so each is judged alone. */
function withGarbledMarked(reading: Reading, language: string): Reading {
  const isGarbled = garbleTest(language);
  const entries = reading.entries.map((entry) => {
    if (entry.unreadable !== undefined || !isGarbled(entry.text)) return entry;
    const unreadable =
      `Letters of "${entry.text}" are garbled: a program read UTF-8 in a Windows code page. ` +
      'Type them again or, if they are right, use --encoding utf-8.';
    return { ...entry, unreadable };
  });
  return { ...reading, entries };
}

export function writeTranslations(name: string, options: WriteOptions): Uint8Array {
  const { english, language, current } = options;
  const rows = [...unitsOf(english, language).values()]
    .filter(({ key, plural }) => !plural?.optional || current.has(key))
    .map((unit) => ({ ...unit, text: current.get(unit.key) ?? '' }));
  const written = formatOf(name).write(rows, options);
  return typeof written === 'string' ? new TextEncoder().encode(written) : written;
}

function formatOf(name: string): Format {
  const format = FORMATS.get(name.slice(name.lastIndexOf('.')).toLowerCase());
  if (format) return format;
  throw new FileError(`Its extension names no known format. Use one of ${EXTENSIONS.join(', ')}.`);
}

function withinTheStack(read: () => Reading): Reading {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes('stack'))) throw error;
    throw new FileError('It is nested too deeply to be a file of translations.');
  }
}
