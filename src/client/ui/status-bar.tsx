/* eslint-disable browsers/no-new-built-ins -- An iPhone has no `fullscreenEnabled`, and so gets no button. */
import {
  ChartNoAxesColumn,
  CircleHelp,
  GraduationCap,
  House,
  Maximize,
  Minimize,
  Volume2,
  VolumeX,
  Wallet,
  Wrench,
  type IconNode,
} from 'lucide';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Table } from '../../config/table.ts';
import type { ExitTarget } from '../../protocol/host.ts';
import { metersOf } from '../game/state.ts';
import type { ExitLinks } from '../host/exit-links.ts';
import type { Translator } from '../i18n/translator.ts';
import { TOUCH_TARGET } from '../layout/controls.ts';
import type { Layout } from '../layout/layout.ts';
import { FittedText } from './fitted-text.tsx';
import { Icon } from './icon.tsx';
import type { TableProps } from './props.ts';

const METERS = ['balance', 'bet', 'win'] as const;

export function Meters({ state, translator, layout }: TableProps): VNode {
  const amounts = metersOf(state);
  return (
    <dl class="meters">
      {METERS.map((meter) => (
        <div key={meter}>
          <dt>{translator.t(`term.${meter}`)}</dt>
          <dd data-meter={meter} data-amount={amounts[meter]}>
            <FittedText figure text={translator.money(amounts[meter])} layout={layout} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export type Tool = ExitTarget | 'mute' | 'full-screen' | 'session' | 'review' | 'rules' | 'settings';

interface ToolSpec {
  readonly icon: IconNode;
  /** A switch shows it while it is on. */
  readonly iconWhenOn?: IconNode;
  readonly key?: string;
}

export const TOOLS: Record<Tool, ToolSpec> = {
  exit: { icon: House },
  cashier: { icon: Wallet },
  mute: { icon: Volume2, iconWhenOn: VolumeX, key: 'M' },
  'full-screen': { icon: Maximize, iconWhenOn: Minimize },
  session: { icon: ChartNoAxesColumn, key: 'T' },
  review: { icon: GraduationCap, key: 'V' },
  rules: { icon: CircleHelp, key: '?' },
  settings: { icon: Wrench },
};

const DIALOG_TOOLS: readonly Tool[] = ['session', 'review', 'rules', 'settings'];

/** The tools that give way on a narrow screen, the least needed first. */
const OPTIONAL_TOOLS: readonly Tool[] = ['full-screen', 'review', 'mute'];

/** What the mode's name needs beside the tools, and what the meters need too where they share that bar. */
const MODE_WIDTH = 84;
const METERS_WIDTH = 250;

/** `limited` says that session limits are in force, which they may be from another table. */
export function availableTools({ available }: ExitLinks, table: Table, limited: boolean): Tool[] {
  const { sittingTotals, sessionLimits } = table.jurisdiction;
  const absent: Partial<Record<Tool, boolean>> = {
    exit: !available.includes('exit'),
    cashier: !available.includes('cashier'),
    // An iPhone has none, and a frame has it only if its host allows it.
    'full-screen': !document.fullscreenEnabled,
    session: !sittingTotals && !sessionLimits && !limited,
    review: !table.hint,
  };
  return (Object.keys(TOOLS) as Tool[]).filter((tool) => !absent[tool]);
}

/** Those that the toolbar has no room for. They are in the settings instead. */
export function overflowingTools(tools: readonly Tool[], { width, portrait, controls }: Layout): Tool[] {
  const beyond = (room: number, among: readonly Tool[]): Tool[] =>
    OPTIONAL_TOOLS.filter((tool) => among.includes(tool)).slice(0, Math.max(0, among.length - room));
  if (!controls.sideways)
    return beyond(Math.floor((width - MODE_WIDTH - (portrait ? 0 : METERS_WIDTH)) / TOUCH_TARGET), tools);
  return halvesOf(tools).flatMap((half) => beyond(controls.table.x >= 3 * TOUCH_TARGET ? 3 : 4, half));
}

/** Those that open no dialog, and those that do. Sideways, each half is at the top of a column. */
function halvesOf(tools: readonly Tool[]): Tool[][] {
  return [false, true].map((opensDialog) =>
    tools.filter((tool) => DIALOG_TOOLS.includes(tool) === opensDialog),
  );
}

export function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  // A browser may refuse, and the button then stays as it was.
  change.catch(console.warn);
}

interface ToolsProps {
  readonly tools: readonly Tool[];
  readonly translator: Translator;
  readonly muted: boolean;
  readonly onUse: (tool: Tool) => void;
  /** With their names beside their icons. */
  readonly named?: boolean;
}

export function ToolButtons({ tools, translator: { t }, muted, onUse, named }: ToolsProps): VNode {
  const [, setFullScreen] = useState(document.fullscreenElement);
  useEffect(() => {
    const onChange = (): void => setFullScreen(document.fullscreenElement);
    document.addEventListener('fullscreenchange', onChange);
    return () => document.removeEventListener('fullscreenchange', onChange);
  }, []);
  const on: Partial<Record<Tool, boolean>> = {
    mute: muted,
    'full-screen': Boolean(document.fullscreenElement),
  };
  return (
    <>
      {tools.map((tool) => {
        const { icon, iconWhenOn = icon, key } = TOOLS[tool];
        const name = t(`term.${tool}`);
        return (
          <button
            key={tool}
            type="button"
            class={named ? 'plain' : 'tool'}
            data-action={tool}
            aria-label={name}
            title={name}
            aria-pressed={on[tool]}
            aria-haspopup={DIALOG_TOOLS.includes(tool) ? 'dialog' : undefined}
            aria-keyshortcuts={key}
            onClick={() => onUse(tool)}
          >
            <Icon shape={on[tool] ? iconWhenOn : icon} />
            {named && name}
          </button>
        );
      })}
    </>
  );
}

export function Toolbar({ real, tools, ...props }: ToolsProps & { readonly real: boolean }): VNode {
  return (
    <div class="toolbar">
      <p class="mode">{props.translator.t(real ? 'term.real' : 'term.fun')}</p>
      {halvesOf(tools).map((half) => (
        <div class="tools">
          <ToolButtons {...props} tools={half} />
        </div>
      ))}
    </div>
  );
}
