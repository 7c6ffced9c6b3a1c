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
import type { Adapter, ShownTerms, Unanswered } from './adapter.ts';
import { ApiClient, type ApiClientOptions } from './api-client.ts';

/** A query can be made again later. */
const QUERY_TRIES = 4;
/** Each copy may be a new debit, and a player who pressed long ago may no longer mean it. */
const STAKE_LIMITS = { tries: 3, withinMs: 10_000 };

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

  /** A move that costs nothing is repeated until it is answered. */
  send(body: Command, terms?: ShownTerms): Promise<ServerReply | ErrorReply | Unanswered> {
    const limits = terms?.stakes === false ? { tries: Infinity } : STAKE_LIMITS;
    return this.#client.request({ path: '/v1/commands', body, schema: ServerReplySchema, ...limits });
  }

  /** Finished rounds, newest first. */
  history(cursor?: string): Promise<History | ErrorReply> {
    const query = cursor === undefined ? '' : `?cursor=${encodeURIComponent(cursor)}`;
    return this.#client.request({ path: `/v1/history${query}`, schema: HistorySchema, tries: QUERY_TRIES });
  }
}
