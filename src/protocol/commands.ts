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

const deal = { ...envelope, type: v.literal('deal'), bets: BetsSchema };
const act = v.object({ ...envelope, type: v.literal('act'), action: ActionSchema }, 'is missing');
const dealOrAct = mustBe('"deal" or "act"');

export const CommandSchema = v.variant(
  'type',
  [v.object({ ...deal, clientSeed: v.optional(ClientSeedSchema) }, 'is missing'), act],
  dealOrAct,
);

/** A command as a server takes it: only play money may be dealt without a seed. */
export const SeededCommandSchema = v.variant(
  'type',
  [v.object({ ...deal, clientSeed: ClientSeedSchema }, 'is missing'), act],
  dealOrAct,
);

export type Command = v.InferOutput<typeof CommandSchema>;
export type SeededCommand = v.InferOutput<typeof SeededCommandSchema>;
