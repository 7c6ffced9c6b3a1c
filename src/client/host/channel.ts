import * as v from 'valibot';
import { matchesOrigin } from '../../config/origins.ts';
import { CHANNEL, NO_ORIGIN, type GameEventBody, type HostCommand, type Mode } from '../../protocol/host.ts';
import { check, flag, mustBe } from '../../validation/check.ts';
import { FatalError } from '../boot/fatal-error.ts';
import { signalParent } from '../boot/loading-screen.ts';

const envelope = { protocol: v.literal(CHANNEL.protocol), version: v.literal(CHANNEL.version) };
const ConnectSchema = v.object({
  ...envelope,
  type: v.literal('connect'),
  downloads: v.optional(v.unknown()),
});
const CommandSchema: v.GenericSchema<HostCommand> = v.variant('type', [
  v.object({ ...envelope, type: v.picklist(['pause', 'resume', 'refreshBalance']) }),
  v.object({ ...envelope, type: v.literal('setMuted'), muted: flag }),
  v.object({ ...envelope, type: v.literal('setLanguage'), lang: v.string(mustBe('a language code')) }),
  v.object({
    ...envelope,
    type: v.literal('handle'),
    events: v.array(v.picklist(['cashier', 'exit', 'link'])),
  }),
]);

const HANDSHAKE_MS = 3000;

interface HostHandlers {
  readonly onConnect: () => void;
  readonly onCommand: (command: HostCommand) => void;
}

/** The channel to the page that frames the game. Nothing goes either way on it until `start`. */
export class HostChannel {
  readonly #mode: Mode;
  readonly #parentOrigin: Promise<string>;
  #port: MessagePort | undefined;
  #handlers: HostHandlers | undefined;
  #allowsDownloads = true;

  constructor(mode: Mode) {
    this.#mode = mode;
    this.#parentOrigin = new Promise((resolve) => {
      addEventListener('message', ({ source, origin, data, ports: [port] }) => {
        if (parent === window || source !== parent || !port || !v.is(ConnectSchema, data)) return;
        resolve(origin);
        this.#allowsDownloads = data.downloads !== false;
        this.#port?.close();
        this.#port = port;
        this.#listen();
      });
    });
    signalParent({ type: 'hello' });
  }

  get connected(): boolean {
    return this.#port !== undefined;
  }

  /** A frame cannot read its own sandbox, so this is the host's word. */
  get allowsDownloads(): boolean {
    return this.#allowsDownloads;
  }

  /**
   * Refuses a frame that the table does not allow. A CDN sends no `frame-ancestors`, so the page must look.
   * A frame's parent never changes, so this also settles who may command it.
   */
  async checkFrameOrigin(parentOrigins: readonly string[]): Promise<void> {
    if (parent === window || parentOrigins.includes('*')) return;
    // Some browsers have no such list, and a referrer policy can blank its entries.
    const [named = 'null', ...above] = Array.from(
      (location.ancestorOrigins as DOMStringList | undefined) ?? [],
    );
    // The referrer would not do: it names the page that led here, which need not be the parent.
    const silence = new Promise<string>((resolve) =>
      setTimeout(() => resolve('A silent parent'), HANDSHAKE_MS),
    );
    const nearest = named === 'null' ? await Promise.race([this.#parentOrigin, silence]) : named;
    const own = new URL(location.href).origin;
    const forbidden = [nearest, ...above.filter((origin) => origin !== 'null')].find(
      (origin) => origin !== own && !matchesOrigin(origin, parentOrigins),
    );
    if (!forbidden) return;
    throw new FatalError('origin', [
      /^(null$|file:)/.test(forbidden) ? NO_ORIGIN : `${forbidden} is not among this table's parentOrigins.`,
    ]);
  }

  /** Commands sent before now have waited in the port. */
  start(handlers: HostHandlers): void {
    this.#handlers = handlers;
    this.#listen();
  }

  send(event: GameEventBody): void {
    if (this.#handlers) this.#port?.postMessage({ ...CHANNEL, ...event, mode: this.#mode });
  }

  #listen(): void {
    const handlers = this.#handlers;
    if (!handlers || !this.#port) return;
    handlers.onConnect();
    this.#port.onmessage = ({ data }) => {
      const command = check(CommandSchema, data);
      if ('value' in command) handlers.onCommand(command.value);
      else this.send({ type: 'error', code: 'command', message: command.faults.join(' '), fatal: false });
    };
  }
}
