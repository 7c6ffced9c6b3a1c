import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { TextDecoder } from 'node:util';
import { encodingOf } from '../locale/encoding.ts';

/** The lines of a UTF-8 or UTF-16 stream, with any line ends, as they arrive. */
export function readLines(input: AsyncIterable<Buffer>): AsyncIterable<string> {
  return createInterface({ input: Readable.from(decode(input)), crlfDelay: Infinity });
}

async function* decode(input: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let pending = Buffer.alloc(0);
  for await (const chunk of input) {
    pending = Buffer.concat([pending, chunk]);
    if (!decoder && pending.length < 2) continue;
    decoder ??= new TextDecoder(encodingOf(pending));
    yield decoder.decode(pending, { stream: true });
    pending = Buffer.alloc(0);
  }
  yield (decoder ?? new TextDecoder()).decode(pending);
}
