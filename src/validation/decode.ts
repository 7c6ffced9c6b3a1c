import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import type { Checked } from './check.ts';

/**
 * A file's bytes as text. A byte-order mark decides the encoding. Without one, `label` does: it is the user's
 * `--encoding`, or what the file's format declares.
 */
export function decodeText(bytes: Uint8Array, label = 'utf-8'): Checked<string> {
  const encoding = normalizeEncoding(label);
  if (encoding === null || encoding === 'replacement') {
    return { faults: [`"${label}" is not a known encoding. Give --encoding a name such as windows-1252.`] };
  }
  const text = legacyHookDecode(bytes, encoding);
  // UTF-16 that is read as UTF-8 has a zero beside each ASCII letter.
  return /[\ufffd\0]/.test(text)
    ? {
        faults: [
          `Some letters cannot be read as ${encoding}. Save the file as UTF-8, or name its encoding with --encoding, such as windows-1252 or utf-16le.`,
        ],
      }
    : { value: text };
}
