import { CircleHelp, House, Volume2, VolumeX, Wallet, Wrench, type IconNode } from 'lucide';
import type { VNode } from 'preact';
import type { ExitTarget } from '../../protocol/host.ts';
import { metersOf } from '../game/state.ts';
import type { ExitLinks } from '../host/exit-links.ts';
import type { Translator } from '../i18n/translator.ts';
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
            <FittedText text={translator.money(amounts[meter])} layout={layout} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export type Tool = ExitTarget | 'mute' | 'rules' | 'settings';

export const TOOLS: Record<Tool, { readonly icon: IconNode; readonly key?: string }> = {
  exit: { icon: House },
  cashier: { icon: Wallet },
  mute: { icon: Volume2, key: 'M' },
  rules: { icon: CircleHelp, key: '?' },
  settings: { icon: Wrench },
};

export const TOOL_NAMES = Object.keys(TOOLS) as Tool[];

export function availableTools({ available }: ExitLinks): Tool[] {
  return TOOL_NAMES.filter((tool) => (tool !== 'exit' && tool !== 'cashier') || available.includes(tool));
}

interface ToolbarProps {
  readonly tools: readonly Tool[];
  readonly translator: Translator;
  readonly real: boolean;
  readonly muted: boolean;
  readonly onUse: (tool: Tool) => void;
}

export function Toolbar({ tools, translator: { t }, real, muted, onUse }: ToolbarProps): VNode {
  const opensDialog = (tool: Tool): boolean => tool === 'rules' || tool === 'settings';
  const button = (tool: Tool): VNode => (
    <button
      key={tool}
      type="button"
      class="tool"
      data-action={tool}
      aria-label={t(`term.${tool}`)}
      title={t(`term.${tool}`)}
      aria-pressed={tool === 'mute' ? muted : undefined}
      aria-haspopup={opensDialog(tool) ? 'dialog' : undefined}
      aria-keyshortcuts={TOOLS[tool].key}
      onClick={() => onUse(tool)}
    >
      <Icon shape={tool === 'mute' && muted ? VolumeX : TOOLS[tool].icon} />
    </button>
  );
  // Sideways, each half is at the top of a column.
  return (
    <div class="toolbar">
      <p class="mode">{t(real ? 'term.real' : 'term.fun')}</p>
      <div class="tools">{tools.filter((tool) => !opensDialog(tool)).map(button)}</div>
      <div class="tools">{tools.filter(opensDialog).map(button)}</div>
    </div>
  );
}
