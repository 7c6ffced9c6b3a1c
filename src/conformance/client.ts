import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { check } from '../validation/check.ts';
import { ErrorReplySchema, STATUS_OF, type ErrorCode } from '../protocol/errors.ts';
import { CheckStopped, type Findings, type Rule } from './findings.ts';
import { exchange, NoAnswer, type Exchange, type Request, type Target } from './http.ts';

export const SESSION: Request = { method: 'POST', path: '/v1/session', body: '{}' };
export const HISTORY: Request = { method: 'GET', path: '/v1/history' };

export function commandRequest(command: object): Request {
  return { method: 'POST', path: '/v1/commands', body: JSON.stringify(command) };
}

export function codeOf({ json }: Exchange): ErrorCode | undefined {
  return v.is(ErrorReplySchema, json) ? json.error.code : undefined;
}

export function codeOrStatus(answer: Exchange): string {
  return codeOf(answer) ?? `status ${answer.status}`;
}

export function expectCode(rule: Rule, answer: Exchange, code: ErrorCode, what: string): void {
  if (codeOf(answer) !== code)
    answer.breach(rule, `${what} got ${codeOrStatus(answer)}, and should get ${code}.`);
}

const RETRYABLE: readonly (ErrorCode | undefined)[] = ['unavailable', 'rate-limited', 'too-soon'];
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;
const RETRY_DEADLINE_MS = 90_000;
const MAX_LOST_ANSWERS = 3;
const MAX_FAULTS_SHOWN = 3;

/** Calls the server as a page would, and checks what every answer must get right. */
export class Client {
  /** Every answer, in order of arrival, to be searched once the secrets are known. */
  readonly transcript: Exchange[] = [];
  readonly target: Target;
  readonly findings: Findings;

  constructor(target: Target, findings: Findings) {
    this.target = target;
    this.findings = findings;
  }

  /** Sends a request again, unchanged, for as long as its answer is lost or says to wait. */
  async send(request: Request): Promise<Exchange> {
    const deadline = Date.now() + RETRY_DEADLINE_MS;
    let lost = 0;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      let wait = pause;
      try {
        const answer = await this.#sendOnce(request);
        if (!RETRYABLE.includes(codeOf(answer))) return answer;
        wait = Math.max(pause, 1000 * (Number(answer.headers['retry-after']) || 0));
        if (Date.now() + wait > deadline) {
          throw new CheckStopped(
            `${request.path} answers ${codeOrStatus(answer)} for longer than ${RETRY_DEADLINE_MS / 1000} s.`,
          );
        }
      } catch (error) {
        if (!(error instanceof NoAnswer)) throw error;
        if (++lost > MAX_LOST_ANSWERS) throw new CheckStopped(error.message);
      }
      await sleep(wait);
    }
  }

  /** Waits for all of them even if one fails, so that none is still on its way when play goes on. */
  async sendAtOnce(requests: readonly Request[]): Promise<Exchange[]> {
    const answers = requests.map((request) => this.send(request));
    await Promise.allSettled(answers);
    return Promise.all(answers);
  }

  /** The body of an answer that should be a success. If it is none, that is a breach. */
  read<Schema extends v.GenericSchema>(schema: Schema, answer: Exchange): v.InferOutput<Schema> | undefined {
    if (answer.status !== 200 || codeOf(answer)) {
      answer.breach('refusal', `A good request got ${codeOrStatus(answer)}.`);
      return undefined;
    }
    const body =
      answer.json === undefined ? { faults: ['The body is not JSON.'] } : check(schema, answer.json);
    if ('faults' in body) {
      answer.breach('schema', body.faults.slice(0, MAX_FAULTS_SHOWN).join(' '));
      return undefined;
    }
    const known = new Set(leavesOf(body.value).map(({ path }) => path));
    for (const { path } of leavesOf(answer.json)) {
      if (!known.has(path)) this.findings.otherFields.add(path.replace(/\[\d+\]/g, '[]'));
    }
    return body.value;
  }

  async #sendOnce(request: Request): Promise<Exchange> {
    const answer = await exchange(this.target, request, this.findings);
    this.transcript.push(answer);
    this.findings.requests++;
    const { status, headers } = answer;
    const code = codeOf(answer);
    if (request.path.startsWith('/v1/')) {
      if (status >= 300 && status < 400) {
        throw new CheckStopped(
          `${request.path} redirects (${status}), which is not followed. Give the final URL.`,
        );
      }
      if (!['*', this.target.origin].includes(headers['access-control-allow-origin'] ?? '')) {
        answer.breach('cors', `Access-Control-Allow-Origin does not allow ${this.target.origin}.`);
      }
    }
    if (request.path === SESSION.path && status === 404) {
      throw new CheckStopped(`There is no ${SESSION.path} under this URL.`);
    }
    if (code && status !== STATUS_OF[code]) {
      answer.breach('refusal', `${code} has the status ${status}, and should have ${STATUS_OF[code]}.`);
    }
    if (code === 'session-expired' && request.token === undefined) {
      throw new CheckStopped('The token has expired. Give a new one.');
    }
    return answer;
  }
}

interface Leaf {
  readonly path: string;
  readonly value: unknown;
}

const MAX_DEPTH = 32;

/** The plain values in a JSON value. `inPlaceOf` may swap an object for something else before it is opened. */
export function leavesOf(json: unknown, inPlaceOf: (value: object) => unknown = (value) => value): Leaf[] {
  function under(given: unknown, path: string, depth: number): Leaf[] {
    const value = typeof given === 'object' && given !== null ? inPlaceOf(given) : given;
    if (typeof value !== 'object' || value === null) return [{ path, value }];
    if (depth === MAX_DEPTH) return [];
    return Object.entries(value).flatMap(([key, inner]) =>
      under(inner, Array.isArray(value) ? `${path}[${key}]` : `${path}${path && '.'}${key}`, depth + 1),
    );
  }
  return under(json, '', 0);
}
