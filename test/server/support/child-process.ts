import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';

export const COMMAND = 'dist/lib/cli/main.js';

/** Starts a Node program that prints "Listening on URL". Its log is dropped, but for the start of it. */
export async function listening(args) {
  const child = spawn(process.execPath, args);
  const closed = once(child, 'close');
  const orphan = () => child.kill('SIGKILL');
  process.once('exit', orphan);
  void closed.then(() => process.off('exit', orphan));
  let log = '';
  child.stderr.on('data', (chunk) => log.length < 2000 && (log += chunk));
  const [first] = await Promise.race([once(child.stdout, 'data'), closed]);
  const url = /^Listening on (\S+)/.exec(String(first))?.[1];
  if (!url) throw new Error(`${args.join(' ')} did not start: ${log}`);
  return {
    url,
    isRunning: () => child.exitCode === null && child.signalCode === null,
    kill: (signal = 'SIGKILL') => (child.kill(signal), closed),
  };
}

const agent = new Agent({ keepAlive: true, maxFreeSockets: 1000 });

/** A request with far less overhead than fetch, for load. It rejects if the connection fails. */
export function ask(url, token, body) {
  return new Promise((resolve, reject) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    request(url, { method: body ? 'POST' : 'GET', agent, headers }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('error', reject);
      response.on('data', (chunk) => (text += chunk)).on('end', () => resolve(JSON.parse(text)));
    })
      .on('error', reject)
      .end(body && JSON.stringify(body));
  });
}
