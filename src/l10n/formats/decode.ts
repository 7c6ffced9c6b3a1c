import { encodingOf } from '../../locale/encoding.ts';
import { FileError, type ReadOptions } from '../entry.ts';
import { codePageOf } from './code-pages.ts';

const DECLARED_WITHIN = 4000;

/** The text, with every line end as a line feed. A code page is never guessed: the wrong one reads without error. */
export function decode(
  bytes: Uint8Array,
  { language, encoding: asked }: ReadOptions,
  charsetOf?: (start: string) => string | undefined,
): { text: string; codePage?: string } {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3) {
    throw new FileError('It is a zip archive. Unpack it or, if it is a workbook, rename it to .xlsx.');
  }
  const declared = charsetOf?.(new TextDecoder().decode(bytes.subarray(0, DECLARED_WITHIN)));
  const encoding = evidentEncoding(bytes) ?? knownEncoding(asked ?? declaredCodePage(declared) ?? 'utf-8');
  const text = strictly(bytes, encoding)?.replace(/\r\n?/g, '\n');
  if (text === undefined) throw notIn(encoding, bytes, language);
  if (text.startsWith('\0')) throw new FileError('It is not text in UTF-8 or UTF-16. Save it as UTF-8.');
  if (asked === undefined && isGarbled(text)) {
    throw new FileError(
      'Its letters are garbled, like "Ã©" for "é": a program opened UTF-8 as a Windows code page and saved it. ' +
        `Open the original as UTF-8 or, if the text is right, use --encoding ${encoding}.`,
    );
  }
  return encoding.startsWith('utf') ? { text } : { text, codePage: encoding };
}

/** Editors save as UTF-8 and leave an old declaration, and no text in a code page is valid UTF-8 by chance. */
function evidentEncoding(bytes: Uint8Array): string | undefined {
  const unicode = encodingOf(bytes);
  if (unicode !== 'utf-8' || (bytes[0] === 0xef && bytes[1] === 0xbb)) return unicode;
  return strictly(bytes, 'utf-8') === undefined ? undefined : 'utf-8';
}

function declaredCodePage(label: string | undefined): string | undefined {
  return label === undefined || /^(utf|charset$|(us-)?ascii$)/i.test(label) ? undefined : label;
}

function knownEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new FileError(
      `"${label}" is not a known encoding. Name one with --encoding, such as windows-1252.`,
    );
  }
}

function strictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, Node 20 reads windows-1252 as Latin-1, and loses € and ’.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

function notIn(encoding: string, bytes: Uint8Array, language: string): FileError {
  const [before = ''] = new TextDecoder(encoding).decode(bytes).split('\ufffd');
  const cause = `Line ${before.split(/\r\n?|\n/).length} is not valid ${encoding.toUpperCase()}`;
  if (evidentEncoding(bytes)) return new FileError(`${cause}: the file is damaged or cut short.`);
  return new FileError(
    `${cause}. The file may be in a Windows code page, and does not say which. ` +
      `Save it as UTF-8, or name its encoding, such as --encoding ${codePageOf(language)}.`,
  );
}

/** True if the letters beyond ASCII are all UTF-8's bytes as windows-1252 shows them, and too many for chance. */
function isGarbled(text: string): boolean {
  const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const page = strictly(everyByte, 'windows-1252') ?? '';
  const runs = text.match(/\P{ASCII}+/gu) ?? [];
  const wasUtf8 = (run: string): boolean =>
    strictly(
      Uint8Array.from(run, (letter) => page.indexOf(letter)),
      'utf-8',
    ) !== undefined;
  return runs.length >= 3 && runs.every(wasUtf8);
}
