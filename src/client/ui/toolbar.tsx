import { CircleHelp, House, Volume2, VolumeX, Wallet, Wrench, type IconNode } from 'lucide';
import type { VNode } from 'preact';
import type { Way } from '../../protocol/host.ts';
import type { Ways } from '../host/ways.ts';
import type { Words } from '../i18n/words.ts';
import { Icon } from './icon.tsx';

export type Tool = Way | 'mute' | 'rules' | 'settings';

export const TOOLS: Record<Tool, { readonly icon: IconNode; readonly key?: string }> = {
  exit: { icon: House },
  cashier: { icon: Wallet },
  mute: { icon: Volume2, key: 'M' },
  rules: { icon: CircleHelp, key: '?' },
  settings: { icon: Wrench },
};

export const TOOL_NAMES = Object.keys(TOOLS) as Tool[];

export function toolsWith({ open }: Ways): Tool[] {
  return TOOL_NAMES.filter((tool) => (tool !== 'exit' && tool !== 'cashier') || open.includes(tool));
}

interface ToolbarProps {
  readonly tools: readonly Tool[];
  readonly words: Words;
  readonly real: boolean;
  readonly muted: boolean;
  readonly onUse: (tool: Tool) => void;
}

export function Toolbar({ tools, words: { t }, real, muted, onUse }: ToolbarProps): VNode {
  return (
    <div class="toolbar">
      <p class="mode">{t(real ? 'term.real' : 'term.fun')}</p>
      {tools.map((tool) => (
        <button
          key={tool}
          type="button"
          class="tool"
          data-action={tool}
          aria-label={t(`term.${tool}`)}
          title={t(`term.${tool}`)}
          aria-pressed={tool === 'mute' ? muted : undefined}
          aria-haspopup={tool === 'rules' || tool === 'settings' ? 'dialog' : undefined}
          aria-keyshortcuts={TOOLS[tool].key}
          onClick={() => onUse(tool)}
        >
          <Icon shape={tool === 'mute' && muted ? VolumeX : TOOLS[tool].icon} />
        </button>
      ))}
    </div>
  );
}
