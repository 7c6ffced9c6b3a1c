import { getBOMEncoding, legacyHookDecode, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import type { Checked } from './check.ts';

const LONGEST_BOM_BYTES = 3;

/**
 * A file's bytes as text. A byte-order mark decides the encoding. Without one, `label` does: it is the user's
 * `--encoding`, or what the file's format declares.
 */
export function decodeText(bytes: Uint8Array, label = 'utf-8'): Checked<string> {
  const encoding = checkEncoding(label);
  if ('faults' in encoding) return encoding;
  const text = legacyHookDecode(bytes, encoding.value);
  // UTF-16 that is read as UTF-8 has a zero beside each ASCII letter.
  return /[\ufffd\0]/.test(text) ? unreadableAs(encoding.value) : { value: text };
}

/**
 * `decodeText` for input that may be too large to hold, given a checked encoding. It stops at the first fault.
 * A U+FFFD that is properly encoded passes, because a player's name in an export may hold one.
 */
export async function* decodeStream(
  chunks: AsyncIterable<Uint8Array>,
  encoding = 'utf-8',
): AsyncGenerator<Checked<string>> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  function decode(bytes: Uint8Array, stream: boolean): Checked<string> {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
    try {
      const text = decoder.decode(bytes, { stream });
      return text.includes('\0') ? unreadableAs(decoder.encoding) : { value: text };
    } catch {
      return unreadableAs(decoder.encoding);
    }
  }
  let held: Uint8Array = new Uint8Array();
  for await (const chunk of chunks) {
    held = held.length === 0 ? chunk : new Uint8Array([...held, ...chunk]);
    if (!decoder && held.length < LONGEST_BOM_BYTES) continue;
    const text = decode(held, true);
    yield text;
    if ('faults' in text) return;
    held = new Uint8Array();
  }
  yield decode(held, false);
}

/** The standard name of the encoding that `label` stands for. */
export function checkEncoding(label: string): Checked<string> {
  const encoding = normalizeEncoding(label);
  return encoding === null || encoding === 'replacement'
    ? { faults: [`"${label}" is not a known encoding. Give --encoding a name such as windows-1252.`] }
    : { value: encoding };
}

function unreadableAs(encoding: string): Checked<never> {
  return {
    faults: [
      `Some letters cannot be read as ${encoding}. Save the file as UTF-8, or name its encoding with --encoding, such as windows-1252 or utf-16le.`,
    ],
  };
}
