import * as v from 'valibot';
import { ErrorReplySchema, WALLET_REFUSES, type ErrorReply } from '../../protocol/errors.ts';
import { PENDING_HEADER } from '../../protocol/replies.ts';
import { FatalError } from '../boot/fatal-error.ts';
import { IDLE_STATUS, type AdapterStatus, type Unanswered } from './adapter.ts';

export interface ApiClientOptions {
  readonly apiUrl: string;
  readonly token: string;
  readonly onStatus: (status: AdapterStatus) => void;
  readonly timeoutMs?: number;
}

interface ApiRequest<Answer> {
  readonly path: string;
  readonly body?: object;
  readonly schema: v.GenericSchema<unknown, Answer>;
  /** How often to send it before giving `unavailable`. */
  readonly tries: number;
  /** No copy is sent, or left open, later than this after the call. */
  readonly withinMs?: number;
}

const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 4000;
/** A copy sent nearer than this to its deadline might arrive after it. */
const TRANSIT_MS = 1000;
/** A server may hold a command for its wallet's time-out, by default 5 s, before it starts on the stake. */
const LOST_COPY_MS = 6000;
const NO_ANSWER: ErrorReply = { error: { code: 'unavailable', message: 'The server did not answer.' } };

/** Calls an operator's server. It repeats a request, byte for byte, until its result is known or its limits are reached. */
export class ApiClient {
  readonly #options: ApiClientOptions;
  /** Each request on its way, and whether it has had to be sent again. */
  readonly #inFlight = new Set<{ repeated: boolean }>();
  #status = IDLE_STATUS;

  constructor(options: ApiClientOptions) {
    this.#options = options;
  }

  async request<Answer extends object>(
    request: ApiRequest<Answer>,
  ): Promise<Answer | ErrorReply | Unanswered> {
    const { tries, withinMs = Infinity } = request;
    const elapsedMs = stopwatch();
    const progress = { repeated: false };
    let inTransitUntil = 0;
    this.#inFlight.add(progress);
    this.#report();
    try {
      for (let tried = 1; ; tried++) {
        const sentAt = elapsedMs();
        const answer = await this.#fetchOnce(request, withinMs - sentAt);
        // A rate limit turns a request away unread, so it says nothing of the copy that was lost.
        if (!isUnanswered(answer) && !(tried > 1 && codeOf(answer) === 'rate-limited')) return answer;
        if (answer === NO_ANSWER) inTransitUntil = sentAt + LOST_COPY_MS;
        progress.repeated = true;
        this.#report();
        if (tried >= tries) break;
        const pause = Math.min(FIRST_PAUSE_MS * 2 ** (tried - 1), LONGEST_PAUSE_MS);
        // Spread out, or every player would come back to a restarted server at the same moment.
        await new Promise((resolve) => setTimeout(resolve, pause * (0.75 + Math.random() / 2)));
        if (elapsedMs() + TRANSIT_MS > withinMs) break;
      }
      return { ...NO_ANSWER, inTransitMs: Math.max(0, inTransitUntil - elapsedMs()) };
    } finally {
      this.#inFlight.delete(progress);
      this.#report();
    }
  }

  #report(pendingReturn = this.#status.pendingReturn): void {
    const requests = [...this.#inFlight];
    const active = requests.some(({ repeated }) => repeated) ? 'reconnecting' : 'waiting';
    const connection = requests.length > 0 ? active : 'idle';
    if (connection === this.#status.connection && pendingReturn === this.#status.pendingReturn) return;
    this.#status = { connection, pendingReturn };
    this.#options.onStatus(this.#status);
  }

  async #fetchOnce<Answer>(
    { path, body, schema }: ApiRequest<Answer>,
    leftMs: number,
  ): Promise<Answer | ErrorReply> {
    const { apiUrl, token, timeoutMs = 12_000 } = this.#options;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), Math.min(timeoutMs, leftMs));
    let status: number;
    let text: string;
    let pending: string | null;
    try {
      const response = await fetch(apiUrl.replace(/\/+$/, '') + path, {
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) },
        body: body && JSON.stringify(body),
        credentials: 'omit',
        signal: timeout.signal,
      });
      status = response.status;
      pending = response.headers.get(PENDING_HEADER);
      text = await response.text();
    } catch {
      return NO_ANSWER;
    } finally {
      clearTimeout(timer);
    }
    // A refusal without the header may be a proxy's, which knows nothing.
    if (status === 200 || pending) this.#report(/^\d{1,16}$/.test(pending ?? '') ? Number(pending) : 0);
    return parseResponse(path, status, text, schema);
  }
}

/** By two clocks, since the device's can be set back and the page's may stop while the device sleeps. */
function stopwatch(): () => number {
  const [device, page] = [Date.now(), performance.now()];
  return () => Math.max(Date.now() - device, performance.now() - page);
}

function parseResponse<Answer>(
  path: string,
  status: number,
  text: string,
  schema: v.GenericSchema<unknown, Answer>,
): Answer | ErrorReply {
  const json = parseJson(text);
  // Whatever else a proxy or a failing server says, the command may have been carried out.
  if (status >= 500 || status === 408)
    return v.is(ErrorReplySchema, json) && json.error.code === 'unavailable' ? json : NO_ANSWER;
  if (status === 429 && !v.is(ErrorReplySchema, json))
    return { error: { code: 'rate-limited', message: '' } };
  const result = v.safeParse(status === 200 ? schema : ErrorReplySchema, json);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const fault =
    json === undefined ? 'it is not JSON' : `${v.getDotPath(issue) ?? 'the body'}: ${issue.message}`;
  throw new FatalError('server', [
    `The answer to ${path}, with HTTP ${status}, breaks the protocol: ${fault}`,
  ]);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isUnanswered(answer: object): boolean {
  return codeOf(answer) === 'unavailable' && (answer as ErrorReply).error.reason !== WALLET_REFUSES;
}

function codeOf(answer: object): string | undefined {
  return 'error' in answer ? (answer as ErrorReply).error.code : undefined;
}
