import { CircleHelp, Volume2, VolumeX, Wrench, type IconNode } from 'lucide';
import type { VNode } from 'preact';
import type { Words } from '../i18n/words.ts';
import { Icon } from './icon.tsx';

export type Tool = 'mute' | 'rules' | 'settings';

export const TOOLS: Record<Tool, { readonly icon: IconNode; readonly key?: string }> = {
  mute: { icon: Volume2, key: 'M' },
  rules: { icon: CircleHelp, key: '?' },
  settings: { icon: Wrench },
};

export const TOOL_NAMES = Object.keys(TOOLS) as Tool[];

interface ToolbarProps {
  readonly words: Words;
  readonly real: boolean;
  readonly muted: boolean;
  readonly onUse: (tool: Tool) => void;
}

export function Toolbar({ words: { t }, real, muted, onUse }: ToolbarProps): VNode {
  return (
    <div class="toolbar">
      <p class="mode">{t(real ? 'term.real' : 'term.fun')}</p>
      {TOOL_NAMES.map((tool) => (
        <button
          key={tool}
          type="button"
          class="tool"
          data-action={tool}
          aria-label={t(`term.${tool}`)}
          title={t(`term.${tool}`)}
          aria-pressed={tool === 'mute' ? muted : undefined}
          aria-haspopup={tool === 'mute' ? undefined : 'dialog'}
          aria-keyshortcuts={TOOLS[tool].key}
          onClick={() => onUse(tool)}
        >
          <Icon shape={tool === 'mute' && muted ? VolumeX : TOOLS[tool].icon} />
        </button>
      ))}
    </div>
  );
}
