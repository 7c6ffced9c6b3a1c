import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Settings } from '../game/settings.ts';
import { phaseOf } from '../game/state.ts';
import { bottomOf, centreOf } from '../layout/geometry.ts';
import { Boxes } from './boxes.tsx';
import { Controls } from './controls.tsx';
import { Dialog } from './dialog.tsx';
import { useKeyboard } from './keyboard.ts';
import { Meters } from './meters.tsx';
import { NoticeBanner } from './notice.tsx';
import type { TableProps } from './props.ts';
import { RulesPage } from './rules-page.tsx';
import { SettingsForm } from './settings-form.tsx';
import { Toolbar, type Tool } from './toolbar.tsx';
import './styles/table.css';
import './styles/controls.css';
import './styles/dialogs.css';

export interface AppProps extends TableProps {
  readonly preview: boolean;
  readonly settings: Settings;
  readonly onSettings: (change: Partial<Settings>) => void;
}

export function renderApp(host: HTMLElement, props: AppProps): void {
  render(<App {...props} />, host);
  document.documentElement.dataset.phase = phaseOf(props.state);
}

function App({ preview, settings, onSettings, ...table }: AppProps): VNode {
  const { state, words, layout } = table;
  const { controls, sign } = layout;
  const [dialog, setDialog] = useState<'rules' | 'settings' | null>(null);
  const onTool = (tool: Tool): void =>
    tool === 'mute' ? onSettings({ muted: !settings.muted }) : setDialog(tool);
  useKeyboard(table, settings.shortcuts, onTool);

  return (
    <div
      class="app"
      data-portrait={layout.portrait || undefined}
      data-stacked={controls.stacked || undefined}
      style={{
        '--em': `${controls.em}px`,
        '--button': `${controls.button}px`,
        '--top-bar': `${controls.topBar}px`,
        '--bottom-bar': `${controls.bottomBar}px`,
      }}
    >
      <h1 class="unseen">{words.t('cover.title')}</h1>
      {preview && (
        <p class="preview" style={{ left: `${centreOf(sign).x}px`, top: `${bottomOf(sign)}px` }}>
          {words.t('felt.preview')}
        </p>
      )}
      <Boxes {...table} />
      <Controls {...table} />
      <NoticeBanner {...table} />
      <div class="bar">
        <Meters {...table} />
        <Toolbar words={words} muted={settings.muted} onUse={onTool} />
      </div>
      {dialog && (
        <Dialog key={dialog} name={dialog} words={words} onClose={() => setDialog(null)}>
          {dialog === 'rules' ? (
            <RulesPage words={words} table={state.table} refillable={state.refillable} />
          ) : (
            <SettingsForm
              words={words}
              shown={state.table.settings}
              settings={settings}
              onChange={onSettings}
            />
          )}
        </Dialog>
      )}
    </div>
  );
}
