import type { Socket } from 'node:net';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type * as v from 'valibot';
import { refuse } from '../../engine/errors.ts';
import { checkJson, type Checked } from '../../validation/check.ts';
import { STATUS_OF, type ErrorReply } from '../../protocol/errors.ts';

const MAX_FAULTS_SHOWN = 3;

/** Sends a result, or a refusal under its status. */
export function sendReply(reply: FastifyReply, body: object): FastifyReply {
  if ('error' in body) reply.code(STATUS_OF[(body as ErrorReply).error.code]);
  return reply.header('cache-control', 'no-store').send(body);
}

export function invalidInput({ faults }: { readonly faults: readonly string[] }): ErrorReply {
  return refuse('invalid-input', faults.slice(0, MAX_FAULTS_SHOWN).join(' '));
}

/** No body at all counts as `{}`. */
export function parseBody<Schema extends v.GenericSchema>(
  { body }: FastifyRequest,
  schema: Schema,
): Checked<v.InferOutput<Schema>> {
  return checkJson(schema, typeof body === 'string' && body !== '' ? body : '{}');
}

/** Fastify's own messages may quote the address, and so a token: none is passed on. */
export function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    sendReply(reply, refuse('invalid-input', `The body is over ${request.routeOptions.bodyLimit} bytes.`));
  } else if (error.statusCode !== undefined && error.statusCode < 500) {
    sendReply(reply, refuse('invalid-input', `The request is malformed (${error.code}).`));
  } else {
    request.log.error({ err: error }, 'a request failed');
    sendReply(reply, refuse('unavailable', 'The server cannot answer now. Send the same request again.'));
  }
}

export function handleNotFound(_request: FastifyRequest, reply: FastifyReply): void {
  reply.code(404).send(refuse('invalid-input', 'There is no such route or file.'));
}

/** For what never became a request: broken HTTP, headers that are too large, or a sender that stalls. */
export function handleClientError({ code }: { code: string }, socket: Socket): void {
  // A browser opens connections ahead of need, and would take an answer on one for that to its next request.
  if (socket.writable && socket.bytesRead > 0) {
    const body = JSON.stringify(refuse('invalid-input', `The request cannot be read (${code}).`));
    const headers = ['connection: close', 'content-type: application/json', `content-length: ${body.length}`];
    socket.write(['HTTP/1.1 400 Bad Request', ...headers, '', body].join('\r\n'));
  }
  socket.destroy();
}
