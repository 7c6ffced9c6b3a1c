import {
  CHANNEL,
  NO_ORIGIN,
  type EventName,
  type GameEvent,
  type GameEventBody,
  type HostCommand,
  type Mode,
  type Signal,
} from '../protocol/host.ts';

export interface MountOptions {
  /** The game's address. It may hold launch parameters already. */
  url: string | URL;
  mode?: Mode;
  lang?: string;
  token?: string;
  currency?: string;
  table?: string;
  theme?: string;
  cards?: string | readonly string[];
  lobbyUrl?: string;
  depositUrl?: string;
  /** The frame's name, for screen readers. */
  title?: string;
  /** The frame's `sandbox` attribute. The game needs only `allow-scripts`. */
  sandbox?: string;
}

export interface EmbeddedGame {
  /** Returns a function that stops listening. */
  on<Name extends EventName>(name: Name, listener: (event: GameEvent<Name>) => void): () => void;
  /** Takes effect once any round in play has ended, and is then answered by `paused`. */
  pause(): void;
  resume(): void;
  setMuted(muted: boolean): void;
  setLanguage(code: string): void;
  /** Call it after a deposit. */
  refreshBalance(): void;
  destroy(): void;
}

export const EVENTS: readonly EventName[] = [
  'ready',
  'roundStarted',
  'roundEnded',
  'balanceChanged',
  'languageChanged',
  'paused',
  'resumed',
  'realityCheck',
  'limitsSet',
  'limitNear',
  'limitReached',
  'blocked',
  'cashier',
  'exit',
  'link',
  'error',
];

type OnChannel<Message> = MessageEvent<Message & { protocol?: string; version?: number }>;

/** A browser reports an error page as loaded. The game's own page speaks before that, so silence is failure. */
const AFTER_LOAD_TIMEOUT_MS = 2000;
const LOAD_TIMEOUT_MS = 45_000;
const MIN_LANDSCAPE_WIDTH = 568;

/** Puts the game into an element, which it fills. */
export function mount(element: Element, options: MountOptions): EmbeddedGame {
  if (!(element as Element | null)?.append) throw new TypeError('mount needs an element to put the game in.');
  const { url: base, title = 'Blackjack', sandbox, ...parameters } = options;
  const url = parseHttpUrl(base);
  if (!url) throw new TypeError('mount needs "url": the http or https address of the game.');
  for (const [name, value] of Object.entries<string | readonly string[] | null | undefined>(parameters)) {
    if (value) url.searchParams.set(name, String(value));
  }
  const mode = (url.searchParams.get('mode') ?? 'fun') as Mode;

  const frame = Object.assign(document.createElement('iframe'), { title, allow: 'autoplay; fullscreen' });
  if (sandbox !== undefined) frame.setAttribute('sandbox', sandbox);
  frame.style.cssText = 'display:block;width:100%;height:100%;min-height:320px;border:0';
  // The ratio counts only where the element has no height of its own.
  const resizeObserver = new ResizeObserver(() => requestAnimationFrame(setAspectRatio));
  function setAspectRatio(): void {
    frame.style.aspectRatio = frame.clientWidth < MIN_LANDSCAPE_WIDTH ? '9/16' : '16/9';
  }
  frame.src = url.href;

  const lifetime = new AbortController();
  const listeners = new Set<{ name: EventName; listener: (event: never) => void }>();
  /** The last command of each kind, which a game that starts or reloads is told again. */
  const lastCommands = new Map<string, HostCommand>();
  /** The languages asked for and not refused, oldest first, so that a refusal leaves the one before it. */
  let languages: string[] = [];
  let port: MessagePort | undefined;
  /** How many pages in the frame have said that they are the game, less how many have loaded. */
  let unmatchedLoadingSignals = 0;
  let loadTimer = setTimeout(reportNoAnswer, LOAD_TIMEOUT_MS);

  function reportNoAnswer(): void {
    unmatchedLoadingSignals = 0;
    const fromDisk = mode === 'real' && location.protocol === 'file:';
    emit({
      type: 'error',
      code: fromDisk ? 'origin' : 'load',
      fatal: true,
      message: fromDisk
        ? NO_ORIGIN
        : `No game answered at ${url?.origin}${url?.pathname}. Check the address, and in real mode the table's parentOrigins.`,
    });
  }

  function emit(report: GameEventBody): void {
    const matching = [...listeners].filter(({ name }) => name === report.type);
    for (const { listener } of matching) {
      try {
        if (!lifetime.signal.aborted) listener({ ...report, mode } as never);
      } catch (error) {
        setTimeout(() => {
          throw error;
        });
      }
    }
    if (matching.length > 0) return;
    if (report.type === 'error' && report.fatal) console.error(`blackjack-table: ${report.message}`);
    const link = 'url' in report && parseHttpUrl(report.url);
    if (link && report.type === 'link') open(link, '_blank', 'noreferrer');
    else if (link) location.assign(link);
  }

  function send(command: HostCommand, kind: string = command.type): void {
    if (lifetime.signal.aborted) return;
    lastCommands.set(kind, command);
    port?.postMessage({ ...CHANNEL, ...command });
  }

  function keepLanguages(kept: string[]): void {
    languages = kept;
    const lang = kept[kept.length - 1];
    if (lang === undefined) lastCommands.delete('setLanguage');
    else lastCommands.set('setLanguage', { type: 'setLanguage', lang });
  }

  function addLanguage(lang: string): void {
    keepLanguages([...languages.filter((other) => other !== lang), lang]);
  }

  /** A reload must neither repeat what the game refused, nor undo a language that the player has since chosen. */
  function updateLastCommands(report: GameEventBody): void {
    if (report.type === 'languageChanged' && languages.length > 0) addLanguage(report.lang);
    if (report.type !== 'error') return;
    if (report.code === 'language') {
      // An older game does not say which one it refused.
      const { lang: refused = languages[languages.length - 1] } = report;
      keepLanguages(languages.filter((lang) => lang !== refused));
      // One that was asked for before the game was ready has not been sent yet.
      const earlier = lastCommands.get('setLanguage');
      if (earlier && report.lang !== undefined) send(earlier);
    } else if (report.code === 'command') {
      keepLanguages(languages.filter((lang) => typeof lang === 'string'));
      const mute = lastCommands.get('setMuted');
      if (mute && 'muted' in mute && typeof mute.muted !== 'boolean') lastCommands.delete('setMuted');
    }
  }

  function sandboxForbids(permission: string): boolean {
    return frame.hasAttribute('sandbox') && !frame.sandbox.contains(permission);
  }

  function sendHandledEvents(): void {
    const events = (['cashier', 'exit', 'link'] as const).filter(
      (event) =>
        [...listeners].some(({ name }) => name === event) ||
        (event === 'link' && ['allow-popups', 'allow-popups-to-escape-sandbox'].some(sandboxForbids)),
    );
    send({ type: 'handle', events });
  }

  function onSignal({ source, origin, data }: OnChannel<Signal> | MessageEvent<null>): void {
    // A sandbox hides the frame's origin, so there the window alone identifies it. A page with no origin
    // of its own may be sandboxed, which its frames inherit, or opened from disk, which they do not.
    const hidden = origin === 'null' && (self.origin === 'null' || sandboxForbids('allow-same-origin'));
    if (!source || source !== frame.contentWindow || !(hidden || origin === url?.origin)) return;
    if (data?.protocol !== CHANNEL.protocol || data.version !== CHANNEL.version) return;
    if (data.type === 'loading' && ++unmatchedLoadingSignals >= 0) clearTimeout(loadTimer);
    if (data.type === 'failed') emit({ type: 'error', code: data.code, message: data.message, fatal: true });
    if (data.type !== 'hello') return;
    const { port1, port2 } = new MessageChannel();
    port?.close();
    port = port1;
    port.onmessage = ({ data: report }: OnChannel<GameEventBody>) => {
      delete report.protocol;
      delete report.version;
      updateLastCommands(report);
      emit(report);
    };
    const connect = { ...CHANNEL, type: 'connect', downloads: !sandboxForbids('allow-downloads') };
    frame.contentWindow.postMessage(connect, hidden ? '*' : origin, [port2]);
    for (const [kind, command] of lastCommands) send(command, kind);
  }

  addEventListener('message', onSignal, { signal: lifetime.signal });
  frame.addEventListener(
    'load',
    () => {
      clearTimeout(loadTimer);
      if (--unmatchedLoadingSignals < 0) loadTimer = setTimeout(reportNoAnswer, AFTER_LOAD_TIMEOUT_MS);
    },
    { signal: lifetime.signal },
  );
  element.append(frame);
  setAspectRatio();
  resizeObserver.observe(frame);
  sendHandledEvents();

  return {
    on(name, listener) {
      if (!EVENTS.includes(name))
        throw new TypeError(`There is no event "${name}". Use one of: ${EVENTS.join(', ')}.`);
      const entry = { name, listener };
      listeners.add(entry);
      sendHandledEvents();
      return () => {
        listeners.delete(entry);
        sendHandledEvents();
      };
    },
    pause: () => send({ type: 'pause' }),
    resume: () => send({ type: 'resume' }, 'pause'),
    setMuted: (muted) => send({ type: 'setMuted', muted }),
    setLanguage(lang) {
      addLanguage(lang);
      send({ type: 'setLanguage', lang });
    },
    refreshBalance: () => send({ type: 'refreshBalance' }),
    destroy() {
      lifetime.abort();
      resizeObserver.disconnect();
      clearTimeout(loadTimer);
      port?.close();
      listeners.clear();
      frame.remove();
    },
  };
}

function parseHttpUrl(address: string | URL | undefined): URL | undefined {
  try {
    const url = address ? new URL(address, location.href) : undefined;
    return url && /^https?:$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}
