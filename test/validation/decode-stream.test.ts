import { expect, test } from 'vitest';
import { decodeStream } from '../../src/validation/decode.ts';

const TEXT = '{"player":"Ștefan 😀 \ufffd"}\n';

async function byteByByte(bytes, encoding) {
  let text = '';
  for await (const part of decodeStream(
    [...bytes].map((byte) => Uint8Array.of(byte)),
    encoding,
  )) {
    if ('faults' in part) return part;
    text += part.value;
  }
  return text;
}

test.each([
  ['UTF-8', Buffer.from(TEXT), undefined, TEXT],
  ['a mark, whatever the label', Buffer.from(`\uFEFF${TEXT}`), 'windows-1252', TEXT],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16(), undefined, TEXT],
  ['a code page', Buffer.of(0x80, 0x20, 0x35, 0xe9), 'windows-1252', '€ 5é'],
  ['less than a mark', Buffer.from('7'), undefined, '7'],
])('reads %s however it is cut into chunks', async (_name, bytes, encoding, text) => {
  expect(await byteByByte(bytes, encoding)).toBe(text);
});

test.each([
  ['a code page', Buffer.from('José.', 'latin1')],
  ['UTF-16 with no mark', Buffer.from('{}', 'utf16le')],
  ['a file that ends inside a letter', Buffer.from('José').subarray(0, -1)],
])('refuses %s', async (_name, bytes) => {
  expect(await byteByByte(bytes)).toEqual({ faults: [expect.stringContaining('--encoding')] });
});
