/**
 * The encoding of a JSON text, from its first two bytes. Windows tools save UTF-16, with or without a
 * byte-order mark; JSON opens with an ASCII character, so a zero byte gives it away.
 */
export function encodingOf([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be';
  return 'utf-8';
}
