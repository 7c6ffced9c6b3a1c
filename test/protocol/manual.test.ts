import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { replay, viewOf } from '../../src/engine/index.ts';
import { SeededCommandSchema } from '../../src/protocol/commands.ts';
import { ERROR_CODES, ErrorReplySchema, STATUS_OF } from '../../src/protocol/errors.ts';
import { HistorySchema } from '../../src/protocol/history.ts';
import { ServerReplySchema, ServerSessionSchema } from '../../src/protocol/replies.ts';
import { verifyRecord } from '../../src/fairness/verify.ts';

const manual = readFileSync('docs/protocol.md', 'utf8');
const examples = [...manual.matchAll(/```json\n([^`]*)```/g)].map(([, text]) => JSON.parse(text));

test("the manual's examples follow the schemas, and tell one true round", () => {
  const schemas = [
    ServerSessionSchema,
    SeededCommandSchema,
    ServerReplySchema,
    SeededCommandSchema,
    ErrorReplySchema,
    HistorySchema,
  ];
  expect(schemas.map((schema, index) => v.parse(schema, examples[index]))).toMatchObject(examples);

  const [{ commitment }, { clientSeed }, reply, , , { rounds }] = examples;
  expect(verifyRecord(rounds[0], { commitment, clientSeed })).toEqual({ ok: true });
  const { round, events } = replay({ ...rounds[0], actions: [] });
  expect(reply).toMatchObject({ round: viewOf(round), events });
});

test('the manual lists every refusal in order, and every event', () => {
  const refusals = [...manual.matchAll(/^\| `([a-z-]+)` +\| (\d{3}) /gm)].map(([, code, status]) => [
    code,
    Number(status),
  ]);
  expect(refusals).toEqual(ERROR_CODES.map((code) => [code, STATUS_OF[code]]));
  const [, table] = /## Events([^#]*)/.exec(manual);
  for (const { entries } of ServerReplySchema.entries.events.item.options) {
    expect(table).toContain(`\n| \`${entries.type.literal}\``);
  }
});
