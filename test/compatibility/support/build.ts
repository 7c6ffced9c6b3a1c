import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath, pathToFileURL } from 'node:url';

const OWN_WALLET_SERVER = fileURLToPath(new URL('own-wallet-server.js', import.meta.url));

/** A built checkout, reached only as an operator reaches it: by its command and its package exports. */
export class Build {
  constructor(root) {
    this.root = resolve(root);
    this.manifest = JSON.parse(readFileSync(join(this.root, 'package.json'), 'utf8'));
    this.command = join(this.root, this.manifest.bin['blackjack-table']);
  }

  entryPoint(name) {
    return pathToFileURL(join(this.root, this.manifest.exports[`./${name}`])).href;
  }

  run(args, options) {
    return runNode([this.command, ...args], options);
  }

  /** The standard output of a command that must succeed. */
  async output(args, options) {
    const { status, stdout, stderr } = await this.run(args, options);
    if (status !== 0) throw new Error(`"${args.join(' ')}" ended with ${status}:\n${stdout}${stderr}`);
    return stdout;
  }

  serve(args) {
    return startServer([this.command, 'serve', '--port', '0', '--metrics-port', '0', ...args]);
  }

  serveOwnWallet(options) {
    return startServer([OWN_WALLET_SERVER, this.entryPoint('server'), JSON.stringify(options)]);
  }
}

export const current = new Build(fileURLToPath(new URL('../../..', import.meta.url)));

export async function runNode(args, { input = '', cwd } = {}) {
  const child = spawn(process.execPath, args, { cwd });
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

async function startServer(args) {
  const child = spawn(process.execPath, args);
  const [log, closed] = [text(child.stderr), once(child, 'close')];
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  child.on('close', () => process.off('exit', kill));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function nextLine() {
    const { done, value } = await lines.next();
    if (done) throw new Error(`The server stopped:\n${await log}`);
    return value;
  }
  return {
    url: (await nextLine()).replace('Listening on ', ''),
    metricsUrl: (await nextLine()).replace('Metrics on ', ''),
    nextLine,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await closed;
    },
  };
}
