import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Ledger } from './hub88/ledger.ts';

/**
 * A wallet's books over HTTP on loopback, in any protocol. `read(request, bytes)` gives `{ kind, call }` as the
 * ledger takes them, or `{ rejection }` as `[body, status]`. `write(body, status, call)` turns the ledger's or a
 * fault's answer into the protocol's. `faultFor(kind, call)` may give a fault to stand in for a call.
 */
export async function startLedgerServer({ read, write = (body, status) => [body, status], faultFor }) {
  const ledger = new Ledger();
  const awaitingRollback = new Map();

  function undone({ transaction_uuid: id, reference_transaction_uuid: reference }) {
    if (!id || reference || ledger.forestalled.has(id)) return undefined;
    return new Promise((resolve) => awaitingRollback.set(id, resolve));
  }

  function serve(request, response, bytes) {
    const end = (body, status = 200) =>
      response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
    const { kind, call, rejection } = read(request, bytes);
    if (rejection) return end(...rejection);
    const send = (body, status = 200) => end(...write(body, status, call));
    function apply() {
      const answer = ledger.answer(kind, call);
      if (kind === 'rollback') awaitingRollback.get(call.reference_transaction_uuid)?.();
      return answer;
    }
    const fault = faultFor?.(kind, call);
    if (!fault) return send(apply());
    const gone = once(response, 'close');
    return fault({ call, apply, send, gone, undone: () => undone(call), hangUp: () => response.destroy() });
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) =>
    buffer(request).then(
      (bytes) => serve(request, response, bytes),
      () => response.destroy(),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    ledger,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
