import type { ApiError, ErrorCode, Routes, SignedIn } from '../../server/console/api.ts';
import { queryOf } from './address.ts';

type Route = keyof Routes;
type Input<R extends Route> = Omit<Routes[R], 'answer'> &
  (R extends `${string}:id${string}` ? { id: string } : unknown);

export class RequestError extends Error {
  readonly code: ErrorCode | 'no-answer';

  constructor(code: RequestError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

export const hasCode = (error: unknown, ...codes: RequestError['code'][]): boolean =>
  error instanceof RequestError && codes.includes(error.code);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

let csrfToken = '';
let onSessionLost = (): void => undefined;

/** `onLost` is called when the server no longer takes this session. */
export function holdSession(session: SignedIn, onLost: () => void): void {
  csrfToken = session.csrfToken ?? '';
  onSessionLost = onLost;
}

/** Relative, so that the console works under any path of a proxy. */
export function urlOf<R extends Route>(route: R, input: Input<R>): string {
  const { id = '', query = {} } = input as { id?: string; query?: object };
  return route.slice(route.indexOf('/') + 1).replace(':id', encodeURIComponent(id)) + queryOf(query);
}

export async function call<R extends Route>(route: R, input: Input<R>): Promise<Routes[R]['answer']> {
  const method = route.slice(0, route.indexOf(' '));
  const { body } = input as { body?: object };
  const headers = {
    ...(body && { 'content-type': 'application/json' }),
    ...(method !== 'GET' && { 'x-csrf-token': csrfToken }),
  };
  const response = await fetch(urlOf(route, input), { method, headers, body: JSON.stringify(body) }).catch(
    () => undefined,
  );
  const answer: unknown = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer as Routes[R]['answer'];

  const { error } = (answer ?? {}) as Partial<ApiError>;
  if (!error?.code) throw new RequestError('no-answer', 'The server did not answer.');
  if (['unauthorized', 'csrf'].includes(error.code) && !route.endsWith('/session')) onSessionLost();
  throw new RequestError(error.code, error.message);
}
