import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/**
 * A way to a test's own database on loopback that can go silent, as a network does. A connection that was open
 * while it was silent never carries anything again, and is never closed. It ends with the test.
 */
export async function linkTo(databaseUrl) {
  const url = new URL(databaseUrl);
  const { port } = url;
  const sockets = new Set();
  let silent = false;
  const keep = (socket) => (sockets.add(socket), socket.on('error', () => {}));
  const server = createServer({ allowHalfOpen: true }, (near) => {
    keep(near);
    if (!silent) near.pipe(keep(connect(port, '127.0.0.1'))).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  url.port = server.address().port;
  return {
    url: url.href,
    silence() {
      silent = true;
      for (const socket of sockets) socket.unpipe();
    },
    mend: () => (silent = false),
  };
}
