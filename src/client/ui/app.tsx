import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Mode } from '../../protocol/host.ts';
import { confirmsMoves } from '../game/settings.ts';
import { phaseOf } from '../game/state.ts';
import { gameName } from '../i18n/phrases.ts';
import { bottomOf, centreOf } from '../layout/geometry.ts';
import type { Palette } from '../scene/palette.ts';
import { Boxes } from './boxes.tsx';
import { Controls } from './controls.tsx';
import { Dialogs, type DialogName, type DialogsProps } from './dialogs.tsx';
import { useKeyboard } from './keyboard.ts';
import { Messages } from './messages.tsx';
import { RegulatoryBar } from './regulatory-bar.tsx';
import {
  availableTools,
  Meters,
  overflowingTools,
  toggleFullScreen,
  Toolbar,
  ToolButtons,
  type Tool,
} from './status-bar.tsx';
import './translated-text.ts';
import './styles/table.css';
import './styles/controls.css';
import './styles/dialogs.css';
import './styles/jurisdiction.css';
import './styles/sideways.css';
import './styles/forced-colours.css';

export interface AppProps extends DialogsProps {
  readonly mode: Mode;
  readonly palette: Palette;
  readonly reconnecting: boolean;
  readonly pendingReturn?: number;
  readonly unchecked?: boolean;
}

export function renderApp(container: HTMLElement, props: AppProps): void {
  render(<App {...props} />, container);
  document.documentElement.dataset.phase = phaseOf(props.state);
}

/** Takes the shortcuts away too, which would otherwise go on staking behind the error screen. */
export function removeApp(container: HTMLElement): void {
  render(null, container);
}

function App(props: AppProps): VNode {
  const { state, game, translator, layout, mode, settings, onSettings, exitLinks } = props;
  const { accent } = props.palette;
  const table = { state, game, translator, layout };
  const { controls, sign } = layout;
  const [dialog, setDialog] = useState<DialogName | null>(null);
  function onTool(tool: Tool): void {
    if (tool === 'mute') onSettings({ muted: !settings.muted });
    else if (tool === 'full-screen') toggleFullScreen();
    else if (tool === 'cashier' || tool === 'exit') exitLinks.follow(tool);
    else setDialog(tool);
  }
  const tools = availableTools(exitLinks, state.table, state.sessionLimits !== null);
  const overflowing = overflowingTools(tools, layout);
  const toolProps = { translator, muted: settings.muted, onUse: onTool };
  useKeyboard(table, settings.shortcuts, tools, onTool);

  return (
    <div
      class="app"
      data-portrait={layout.portrait || undefined}
      data-stacked={controls.stacked || undefined}
      data-sideways={controls.sideways || undefined}
      data-left-handed={controls.leftHanded || undefined}
      style={{
        '--column': `${controls.table.x}px`,
        '--em': `${controls.em}px`,
        '--button': `${controls.button}px`,
        '--strip': `${controls.strip}px`,
        '--top-bar': `${controls.topBar}px`,
        '--bottom-bar': `${controls.bottomBar}px`,
        '--gold': accent('#e3c37a'),
        '--bright': accent('#f3d991'),
        '--fill': accent('#e9c979'),
        '--brass': accent('#b8934a'),
        '--line': accent('#e3c37a36'),
      }}
    >
      <h1 class="unseen">{gameName(translator, state.table)}</h1>
      {mode === 'preview' && (
        <p class="preview" style={{ left: `${centreOf(sign).x}px`, top: `${bottomOf(sign)}px` }}>
          {translator.t('felt.preview')}
        </p>
      )}
      <Boxes {...table} />
      <Controls {...table} onPaytable={() => setDialog('paytable')} />
      <div class="bar">
        <Meters {...table} />
        <Messages
          reconnecting={props.reconnecting}
          pendingReturn={props.pendingReturn}
          unchecked={props.unchecked}
          {...table}
        />
        <Toolbar
          {...toolProps}
          tools={tools.filter((tool) => !overflowing.includes(tool))}
          real={mode === 'real'}
        />
      </div>
      {controls.strip > 0 && <RegulatoryBar exitLinks={exitLinks} {...table} />}
      <Dialogs
        {...props}
        settings={{ ...settings, confirmMoves: confirmsMoves(settings, mode) }}
        moreTools={<ToolButtons {...toolProps} tools={overflowing.filter((tool) => tool !== 'mute')} named />}
        dialog={dialog}
        onOpen={setDialog}
      />
    </div>
  );
}
