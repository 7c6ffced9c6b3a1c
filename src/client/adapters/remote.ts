import type { Command } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { HistorySchema, type History } from '../../protocol/history.ts';
import {
  ServerReplySchema,
  ServerSessionSchema,
  type ServerReply,
  type ServerSession,
  type SessionRequest,
} from '../../protocol/replies.ts';
import type { Adapter } from './adapter.ts';
import { ApiClient, type ApiClientOptions } from './api-client.ts';

/** A query can be made again later. A command's result must be learnt, however long that takes. */
const QUERY_TRIES = 4;

/** Carries commands to an operator's server, and its replies back. It holds no rule of the game. */
export class RemoteAdapter implements Adapter {
  readonly #client: ApiClient;

  constructor(options: ApiClientOptions) {
    this.#client = new ApiClient(options);
  }

  open(body: SessionRequest = {}): Promise<ServerSession | ErrorReply> {
    return this.#client.request({
      path: '/v1/session',
      body,
      schema: ServerSessionSchema,
      tries: QUERY_TRIES,
    });
  }

  send(body: Command): Promise<ServerReply | ErrorReply> {
    return this.#client.request({ path: '/v1/commands', body, schema: ServerReplySchema, tries: Infinity });
  }

  /** Finished rounds, newest first. */
  history(cursor?: string): Promise<History | ErrorReply> {
    const query = cursor === undefined ? '' : `?cursor=${encodeURIComponent(cursor)}`;
    return this.#client.request({ path: `/v1/history${query}`, schema: HistorySchema, tries: QUERY_TRIES });
  }
}
