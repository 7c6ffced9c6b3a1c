import * as v from 'valibot';
import { mustBe, wholeNumber } from './check.ts';
import { ActionSchema, BetsSchema } from './record.ts';

const uuid = mustBe('a UUID');
const envelope = {
  id: v.pipe(v.string(uuid), v.uuid(uuid)),
  revision: wholeNumber(0, Number.MAX_SAFE_INTEGER),
};

const seed = mustBe('1 to 128 printable ASCII characters');
export const ClientSeedSchema = v.pipe(v.string(seed), v.regex(/^[ -~]{1,128}$/, seed));

/** A server requires `clientSeed`. Play money has no use for one. */
export const CommandSchema = v.variant(
  'type',
  [
    v.object(
      { ...envelope, type: v.literal('deal'), bets: BetsSchema, clientSeed: v.optional(ClientSeedSchema) },
      'is missing',
    ),
    v.object({ ...envelope, type: v.literal('act'), action: ActionSchema }, 'is missing'),
  ],
  mustBe('"deal" or "act"'),
);

export type Command = v.InferOutput<typeof CommandSchema>;
