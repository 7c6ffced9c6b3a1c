import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { EmbeddedGame, GameEvent } from '../../../embed/index.ts';
import { Dropdown, useElementSize } from '../../widgets.tsx';
import { DEVICES, type Choice, type Choices, type Options } from './choices.ts';

interface DeviceFrameProps {
  readonly device: string;
  readonly screen: RefObject<HTMLDivElement | null>;
  readonly children: ComponentChildren;
}

const BEZEL = 14;

/** The game at a device's true size in CSS pixels, scaled down to the room that there is. */
export function DeviceFrame({ device, screen, children }: DeviceFrameProps): VNode {
  const [container, available] = useElementSize({ width: 0, height: 0 });
  const { size } = DEVICES[device as keyof typeof DEVICES];
  const style = size && {
    width: `${size[0]}px`,
    height: `${size[1]}px`,
    transform: `scale(${Math.min(1, available.width / (size[0] + 2 * BEZEL), available.height / (size[1] + 2 * BEZEL))})`,
  };
  return (
    <section class="stage" aria-label="Game" ref={container}>
      <div class={size ? 'screen framed' : 'screen'} style={style} ref={screen} />
      {children}
    </section>
  );
}

interface TablePickerProps {
  readonly options: Options;
  readonly choices: Choices;
  readonly onChoose: (change: Partial<Choices>) => void;
}

export function TablePicker({ options, choices, onChoose }: TablePickerProps): VNode {
  const radioGroup = (choice: Choice, title: string): VNode => (
    <fieldset>
      <legend>{title}</legend>
      <div class={`segments ${choice}`}>
        {options[choice].map(([value, label]) => (
          <label key={value} data-value={value}>
            <input
              type="radio"
              name={choice}
              value={value}
              checked={choices[choice] === value}
              onChange={() => onChoose({ [choice]: value })}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
  const dropdown = (name: Choice, title: string): VNode => (
    <Dropdown name={name} title={title} value={choices[name]} options={options[name]} onChoose={onChoose} />
  );
  return (
    <section class="picker">
      <h2>Table</h2>
      {radioGroup('mode', 'Mode')}
      {dropdown('lang', 'Language')}
      {dropdown('currency', 'Currency')}
      <Dropdown
        name="game"
        title="Game"
        value={choices.table}
        options={options.game}
        onChoose={({ game }) => onChoose({ table: game })}
      />
      {dropdown('table', 'Jurisdiction')}
      {radioGroup('theme', 'Theme')}
      {radioGroup('device', 'Device')}
    </section>
  );
}

interface CommandButtonsProps {
  readonly game: EmbeddedGame | undefined;
  readonly lang: string;
  readonly onLanguage: (lang: string) => void;
  readonly onDestroy: () => void;
}

export function CommandButtons({ game, lang, onLanguage, onDestroy }: CommandButtonsProps): VNode {
  const other = lang === 'ro' ? 'en' : 'ro';
  const commands = {
    'pause()': () => game?.pause(),
    'resume()': () => game?.resume(),
    'setMuted(true)': () => game?.setMuted(true),
    'setMuted(false)': () => game?.setMuted(false),
    [`setLanguage('${other}')`]: () => onLanguage(other),
    'refreshBalance()': () => game?.refreshBalance(),
    'destroy()': onDestroy,
  };
  return (
    <section class="commands">
      <h2>Commands</h2>
      <div>
        {Object.entries(commands).map(([call, run]) => (
          <button type="button" disabled={!game} onClick={run}>
            {call}
          </button>
        ))}
      </div>
    </section>
  );
}

const MAX_LOG_ENTRIES = 200;

export interface LogEntry {
  readonly number: number;
  readonly time: string;
  readonly event: GameEvent;
}

/** Newest first. */
export function addLogEntry(entries: readonly LogEntry[], event: GameEvent): LogEntry[] {
  const number = (entries[0]?.number ?? 0) + 1;
  const time = new Date().toLocaleTimeString('en-GB');
  return [{ number, time, event }, ...entries].slice(0, MAX_LOG_ENTRIES);
}

export function EventLog({ entries }: { readonly entries: readonly LogEntry[] }): VNode {
  return (
    <section class="events">
      <h2 id="events">Events</h2>
      <ol aria-labelledby="events" tabIndex={0}>
        {entries.map(({ number, time, event: { type, ...details } }) => (
          <li key={number} data-event={type}>
            <time>{time}</time> <b>{type}</b>{' '}
            {Object.entries(details)
              .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
              .join(', ')}
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Snippet({ code }: { readonly code: string }): VNode {
  const text = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState('');
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code);
      setCopied(code);
    } catch {
      // There is no clipboard outside a secure page, but selected text is one key from it.
      if (text.current) getSelection()?.selectAllChildren(text.current);
    }
  }
  return (
    <section class="snippet">
      <h2>Put this table on your page</h2>
      <button type="button" onClick={() => void copy()}>
        {copied === code ? 'Copied' : 'Copy'}
      </button>
      <pre ref={text} tabIndex={0}>
        {code}
      </pre>
    </section>
  );
}
