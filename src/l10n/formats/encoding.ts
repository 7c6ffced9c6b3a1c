import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { baseLanguage } from '../../locale/language.ts';
import { decodeText } from '../../validation/decode.ts';
import { FileError, type Entry, type ReadOptions } from '../entry.ts';

const DECLARED_WITHIN = 4000;

const WESTERN = 'windows-1252';

/** What Windows uses where each language is spoken. No file is decoded by it: the wrong page reads without error. */
const CODE_PAGES = {
  'windows-1250': 'bs cs hr hu pl ro sk sl sq',
  'windows-1251': 'be bg kk mk ru sr uk',
  'windows-1253': 'el',
  'windows-1254': 'az tr',
  'windows-1255': 'he',
  'windows-1256': 'ar fa ur',
  'windows-1257': 'et lt lv',
  'windows-1258': 'vi',
  'windows-874': 'th',
  shift_jis: 'ja',
  gbk: 'zh',
  'euc-kr': 'ko',
};

/** The text, with every line end as a line feed. `declaration` finds the encoding that a format lets a file name. */
export function decodeFile(
  bytes: Uint8Array,
  { language, encoding }: ReadOptions,
  declaration?: RegExp,
): { text: string; inCodePage: boolean } {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3) {
    throw new FileError('It is a zip archive. Unpack it or, if it is a workbook, rename it to .xlsx.');
  }
  const label = encoding ?? declaredCodePage(bytes, declaration) ?? 'utf-8';
  // Editors save as UTF-8 and leave the old declaration, and --encoding stays in a script. Both yield to UTF-8.
  const unicode = decodeText(bytes);
  const uncut = 'faults' in unicode ? beforeCutLetter(bytes) : undefined;
  // It must not be tried in a code page, where it would decode without error.
  if (/\P{ASCII}/u.test(uncut ?? '')) {
    throw new FileError('It is cut short: it ends in the middle of a letter. Ask for the whole file.');
  }
  const decoded = 'value' in unicode ? unicode : decodeText(bytes, label);
  const used = getBOMEncoding(bytes) ?? normalizeEncoding(label);
  if ('faults' in decoded) {
    const cut = uncut === undefined ? '' : 'It may be cut short. ';
    throw new FileError(used ? cut + unreadableLine(bytes, used, language) : decoded.faults.join(' '));
  }
  if (encoding === undefined && isAllGarbled(decoded.value)) {
    throw new FileError(
      'Its letters are garbled, like "Ã©" for "é": a program opened UTF-8 as a Windows code page and saved it. ' +
        'Open the original as UTF-8 or, if the text is right, use --encoding utf-8.',
    );
  }
  const inCodePage = decoded !== unicode && !used?.startsWith('utf');
  return { text: decoded.value.replace(/\r\n?/g, '\n'), inCodePage };
}

/** The text of a file that is UTF-8 up to a last letter that lacks some of its bytes. */
function beforeCutLetter(bytes: Uint8Array): string | undefined {
  const [stump] = /[\xc2-\xf4][\x80-\xbf]{0,2}$/.exec(String.fromCharCode(...bytes.subarray(-3))) ?? [];
  if (stump === undefined) return undefined;
  const rest = decodeText(bytes.subarray(0, -stump.length));
  return 'value' in rest ? rest.value : undefined;
}

/** "CHARSET" is what a PO template says, and a tool that says ASCII may write more. */
function declaredCodePage(bytes: Uint8Array, declaration?: RegExp): string | undefined {
  const label = declaration?.exec(String.fromCharCode(...bytes.subarray(0, DECLARED_WITHIN)))?.[1];
  return /^(utf|charset$|(us-)?ascii$)/i.test(label ?? '') ? undefined : label;
}

function unreadableLine(bytes: Uint8Array, encoding: string, language: string): string {
  const [before = '', sign] = legacyHookDecode(bytes, encoding).split(/([\ufffd\0])/, 2);
  const fault =
    sign === '\0' ? 'has a NUL character' : `is not valid ${encoding.toUpperCase()}, or has lost a letter`;
  const cause = `Line ${before.split(/\r\n?|\n/).length} ${fault}`;
  if (getBOMEncoding(bytes)) {
    return `${cause}: the file is damaged or cut short. Its byte-order mark overrides --encoding, so mend that line.`;
  }
  return (
    `${cause}. Mend it, save the file as UTF-8, or name its encoding, ` +
    `such as --encoding ${usualCodePage(language)} or --encoding utf-16le.`
  );
}

function usualCodePage(language: string): string {
  const base = baseLanguage(language);
  return Object.entries(CODE_PAGES).find(([, all]) => all.split(' ').includes(base))?.[0] ?? WESTERN;
}

// Garbled text is UTF-8 that some program read in a code page and saved again. It decodes without error.

/** True if all the letters beyond ASCII are garbled, and too many for chance. */
function isAllGarbled(text: string): boolean {
  const [runs, page] = [text.match(/\P{ASCII}+/gu) ?? [], charactersOf(WESTERN)];
  return runs.length >= 3 && runs.every((run) => ungarble(run, page));
}

/** A file that was garbled and then worked on has sound texts too, so each is judged alone. */
export function markGarbled(entries: readonly Entry[], language: string): Entry[] {
  const pages = [WESTERN, usualCodePage(language)]
    .filter((name) => name.startsWith('windows'))
    .map(charactersOf);
  const inUse = new Set(`${pages.join('')}șțȘȚ`.replace(/[\ufffd\p{Cc}]/gu, ''));
  // It must spell letters in use, or Polish "PÓŁ" would pass for it.
  const isGarbled = (run: string): boolean =>
    pages.some((page) => {
      const meant = ungarble(run, page);
      return meant && Array.from(meant).every((letter) => inUse.has(letter));
    });
  return entries.map((entry) => {
    if (entry.unreadable !== undefined || !entry.text.match(/\P{ASCII}{2,}/gu)?.some(isGarbled)) return entry;
    const unreadable =
      `Letters of "${entry.text}" are garbled: a program read UTF-8 in a Windows code page. ` +
      'Type them again or, if they are right, use --encoding utf-8.';
    return { ...entry, unreadable };
  });
}

/** What the letters spell as UTF-8, if anything, once they are the page's bytes again. */
function ungarble(letters: string, page: string): string | undefined {
  const meant = decodeText(Uint8Array.from(letters, (letter) => page.indexOf(letter)));
  return 'value' in meant ? meant.value : undefined;
}

/** A code page's character for each byte. */
function charactersOf(codePage: string): string {
  return legacyHookDecode(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    codePage,
  );
}
