// What the API accepts. What a time or a cursor means is checked by the function that reads it.
import * as v from 'valibot';
import { flag, mustBe, oneOf, strictObject, wholeNumber } from '../../validation/check.ts';
import { AUDIT_ACTIONS } from '../backoffice/audit.ts';
import { NameSchema } from '../launch.ts';

const MAX_PAGE_SIZE = 200;
const MAX_REASON_LENGTH = 500;

function matching(pattern: RegExp, what: string): v.GenericSchema<string> {
  return v.pipe(v.string(mustBe(what)), v.regex(pattern, mustBe(what)));
}

const text = v.optional(NameSchema);
/** A plus that was not escaped arrives as a space. */
const time = v.optional(
  v.pipe(
    NameSchema,
    v.transform((typed) => typed.replace(/(?<=:[\d.]+) (?=\d\d:?\d\d$)/, '+')),
  ),
);
const limit = v.optional(
  v.pipe(matching(/^\d+$/, 'a whole number'), v.transform(Number), wholeNumber(1, MAX_PAGE_SIZE)),
);

const reason = v.pipe(
  v.string(mustBe('text')),
  v.trim(),
  v.nonEmpty('must say why'),
  v.maxLength(MAX_REASON_LENGTH, `must have at most ${MAX_REASON_LENGTH} characters`),
  v.regex(/^(?:[\t\r\n]|[^\p{Cc}\p{Cs}])*$/u, 'must have no control characters'),
);

/** The demo's players have the empty one. */
const operatorOrNone = v.optional(matching(/^[^\p{Cc}\p{Cs}]{0,255}$/u, "an operator's id"));

const period = {
  operator: text,
  player: text,
  wallet: text,
  currency: text,
  from: time,
  to: time,
  timeZone: text,
};

export const NoInput = strictObject({});
// The message does not quote the value, which may be a key.
export const SignInBody = strictObject({ key: v.pipe(v.string('must be text'), v.trim()) });
export const OperatorQuery = strictObject({ operator: text });
export const PeriodQuery = strictObject(period);
export const ReportQuery = strictObject({ ...period, by: text });
export const OwedQuery = strictObject({ operator: text, player: text });
export const PlayersQuery = strictObject({ operator: text, wallet: text, name: NameSchema });
export const RoundsQuery = strictObject({
  ...period,
  state: v.optional(oneOf(['open', 'not-dealt'])),
  cursor: text,
  limit,
});
export const AuditQuery = strictObject({
  operator: text,
  action: v.optional(oneOf(AUDIT_ACTIONS)),
  staff: text,
  round: v.optional(v.pipe(v.string(mustBe("a round's id")), v.uuid(mustBe("a round's id")))),
  from: time,
  to: time,
  cursor: v.optional(matching(/^\d{1,15}$/, 'the "next" of an earlier page')),
  limit,
});

export const ReasonBody = strictObject({ reason });
export const VoidBody = strictObject({ reason, cancelSideWin: v.optional(flag) });
// An empty operator here would close a table for everyone.
export const CloseBody = strictObject({ reason, table: text, operator: text });
export const OpenBody = strictObject({ reason, table: text, operator: operatorOrNone });
export const PlayerBody = strictObject({
  reason,
  player: NameSchema,
  operator: operatorOrNone,
  wallet: text,
});
