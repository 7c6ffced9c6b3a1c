import * as v from 'valibot';
import { ErrorReplySchema, WALLET_REFUSES, type ErrorReply } from '../../protocol/errors.ts';
import { PENDING_HEADER } from '../../protocol/replies.ts';
import { Fault } from '../page/fault.ts';

export interface LineOptions {
  readonly apiUrl: string;
  readonly token: string;
  /** Told when a request has to be sent again, and when none is waiting any more. */
  readonly onReconnecting: (reconnecting: boolean) => void;
  /** Told what an answer says of money on its way to the wallet. */
  readonly onPending?: (amount: number) => void;
  readonly timeoutMs?: number;
}

export interface Request<Answer> {
  readonly path: string;
  readonly body?: object;
  readonly schema: v.GenericSchema<unknown, Answer>;
  /** How often to send it before giving `unavailable`. */
  readonly tries: number;
}

const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 4000;
const NO_ANSWER: ErrorReply = { error: { code: 'unavailable', message: 'The server did not answer.' } };

/** The line to an operator's server. It repeats a request, byte for byte, until its fate is known. */
export class Line {
  readonly #options: LineOptions;
  #repeating = 0;

  constructor(options: LineOptions) {
    this.#options = options;
  }

  async ask<Answer extends object>(request: Request<Answer>): Promise<Answer | ErrorReply> {
    let answer = await this.#askOnce(request);
    if (!isUnanswered(answer)) return answer;
    this.#noteRepeating(1);
    try {
      for (let tried = 1; tried < request.tries; tried++) {
        const pause = Math.min(FIRST_PAUSE_MS * 2 ** (tried - 1), LONGEST_PAUSE_MS);
        // Spread out, or every player would come back to a restarted server at the same moment.
        await new Promise((resolve) => setTimeout(resolve, pause * (0.75 + Math.random() / 2)));
        answer = await this.#askOnce(request);
        // A rate limit turns a request away unread, so it says nothing of the copy that was lost.
        if (!isUnanswered(answer) && codeOf(answer) !== 'rate-limited') break;
      }
      return answer;
    } finally {
      this.#noteRepeating(-1);
    }
  }

  #noteRepeating(change: number): void {
    this.#repeating += change;
    this.#options.onReconnecting(this.#repeating > 0);
  }

  async #askOnce<Answer>({ path, body, schema }: Request<Answer>): Promise<Answer | ErrorReply> {
    const { apiUrl, token, timeoutMs = 12_000 } = this.#options;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), timeoutMs);
    let status: number;
    let text: string;
    let pending: string | null;
    try {
      const response = await fetch(apiUrl.replace(/\/+$/, '') + path, {
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) },
        body: body && JSON.stringify(body),
        credentials: 'omit',
        signal: patience.signal,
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
    if (status === 200 || pending)
      this.#options.onPending?.(/^\d{1,16}$/.test(pending ?? '') ? Number(pending) : 0);
    return understand(path, status, text, schema);
  }
}

function understand<Answer>(
  path: string,
  status: number,
  text: string,
  schema: v.GenericSchema<unknown, Answer>,
): Answer | ErrorReply {
  const json = parsed(text);
  // Whatever else a proxy or a failing server says, the command may have been carried out.
  if (status >= 500 || status === 408)
    return v.is(ErrorReplySchema, json) && json.error.reason === WALLET_REFUSES ? json : NO_ANSWER;
  if (status === 429 && !v.is(ErrorReplySchema, json))
    return { error: { code: 'rate-limited', message: '' } };
  const result = v.safeParse(status === 200 ? schema : ErrorReplySchema, json);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const fault =
    json === undefined ? 'it is not JSON' : `${v.getDotPath(issue) ?? 'the body'}: ${issue.message}`;
  throw new Fault('server', [`The answer to ${path}, with HTTP ${status}, breaks the protocol: ${fault}`]);
}

function parsed(text: string): unknown {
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
