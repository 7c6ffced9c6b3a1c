import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { InvalidInput, NotFound, OperatorError } from '../operator-error.ts';
import type { ApiError, ErrorCode } from './api.ts';

const STATUS_OF: Record<ErrorCode, number> = {
  'invalid-input': 400,
  unauthorized: 401,
  forbidden: 403,
  csrf: 403,
  'not-found': 404,
  refused: 409,
  'rate-limited': 429,
  unavailable: 503,
};

export class Refusal extends Error {
  readonly code: ErrorCode;
  readonly headers: Record<string, string | number>;

  constructor(code: ErrorCode, message: string, headers: Refusal['headers'] = {}) {
    super(message);
    this.code = code;
    this.headers = headers;
  }
}

export function sendError(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  const { code, message, headers } = asRefusal(error, request);
  reply
    .code(STATUS_OF[code])
    // A download may fail before its first line.
    .removeHeader('content-disposition')
    .type('application/json')
    .headers(headers)
    .send({ error: { code, message } } satisfies ApiError);
}

function asRefusal(error: Error & Partial<FastifyError>, { log, routeOptions }: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;
  const { message, code = '', statusCode = 500 } = error;
  if (error instanceof NotFound) return new Refusal('not-found', message);
  if (error instanceof InvalidInput) return new Refusal('invalid-input', message);
  if (error instanceof OperatorError) return new Refusal('refused', message);
  if (code === 'FST_CSRF_INVALID_TOKEN')
    return new Refusal('csrf', "The request lacks this session's x-csrf-token. Reload the page.");
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE')
    return new Refusal('invalid-input', `The body is over ${routeOptions.bodyLimit} bytes.`);
  if (statusCode < 500) return new Refusal('invalid-input', `The request is malformed (${code}).`);
  log.error({ err: error }, 'a request to the back office failed');
  return new Refusal(
    'unavailable',
    'The server cannot answer now. Look at what is stored before you try again.',
  );
}
