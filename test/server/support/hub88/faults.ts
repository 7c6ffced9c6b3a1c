import { randomUUID } from 'node:crypto';

// A fault stands in for one call. `apply()` enters it in the books and gives the true answer, `send(body, status)`
// answers, `gone` settles once the caller has given up, and `undone()` once the bet's rollback has arrived.
export const FAULTS = {
  'times out before applying': () => {},
  'times out after applying': ({ apply }) => apply(),
  'answers 500 before applying': ({ send }) => send('Internal Server Error', 500),
  'answers 500 after applying': ({ apply, send }) => send(apply(), 500),
  'answers rubbish before applying': ({ send }) => send('<html>Bad gateway'),
  'answers rubbish after applying': ({ apply, send }) => send({ ...apply(), status: 200 }),
  'says yes to another request': ({ send }) =>
    send({ status: 'RS_OK', request_uuid: randomUUID(), balance: 0 }),
  'answers RS_ERROR_UNKNOWN after applying': ({ apply, send }) =>
    send({ ...apply(), status: 'RS_ERROR_UNKNOWN' }),
  'hangs up after applying': ({ apply, hangUp }) => (apply(), hangUp()),
  'answers late': async ({ apply, send, gone }) => {
    const answer = apply();
    await gone;
    send(answer);
  },
  'is applied late, a bet after its rollback': async ({ apply, gone, undone }) => {
    await gone;
    await undone();
    apply();
  },
};

/** A fault that gives this status and applies nothing. */
export const refusing =
  (status) =>
  ({ call, send }) =>
    send({ status, request_uuid: call.request_uuid });
