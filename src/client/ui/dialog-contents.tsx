// Fetched once the table is playable, with all that it imports.
import type { VNode } from 'preact';
import type { CheckedRound } from '../fairness/checker.ts';
import { visibleSettings } from '../game/settings.ts';
import { shownTableOf } from '../game/state.ts';
import { History } from './history.tsx';
import { LimitsForm, type TypedLimits } from './limits-form.tsx';
import { Paytables } from './paytable.tsx';
import type { PageProps } from './dialog-props.ts';
import { RulesPage } from './rules-page.tsx';
import { CheckIntervalChoice, LimitReached, SessionOverview } from './session-overview.tsx';
import { LanguageChoice, SettingsForm } from './settings-form.tsx';
import './styles/dialog-contents.css';

export interface ContentsProps extends PageProps {
  readonly name: 'rules' | 'paytable' | 'settings' | 'history' | 'session' | 'limits' | 'stop' | 'reality';
  readonly draft: { current: TypedLimits };
  readonly historyButton: VNode | undefined;
  readonly onPlayBack: (checked: CheckedRound) => void;
}

export function DialogContents(props: ContentsProps): VNode | undefined {
  const { name, state, translator, history } = props;
  const { table } = state;
  switch (name) {
    case 'rules':
      return (
        <RulesPage
          {...props}
          table={shownTableOf(state)}
          refillable={state.refillable}
          limited={state.sessionLimits !== null}
          real={Boolean(history)}
        />
      );
    case 'paytable':
      return <Paytables translator={translator} table={shownTableOf(state)} />;
    case 'settings':
      return (
        <>
          <div class="buttons">
            {props.historyButton}
            {props.moreTools}
          </div>
          {table.settings.language && (
            <LanguageChoice
              translator={translator}
              languages={props.languages}
              onChoose={props.onChooseLanguage}
            />
          )}
          {table.jurisdiction.realityCheckChoice && <CheckIntervalChoice {...props} />}
          <SettingsForm
            {...props}
            shown={visibleSettings(table)}
            seeded={Boolean(history)}
            onChange={props.onSettings}
          />
        </>
      );
    case 'session':
      return <SessionOverview {...props} />;
    case 'limits':
      return <LimitsForm {...props} />;
    case 'stop':
      return <LimitReached {...props} kind={state.stop === 'time' ? 'time' : 'loss'} />;
    case 'reality':
      return <CheckIntervalChoice {...props} />;
    case 'history':
      return (
        history && (
          <History
            translator={translator}
            table={table}
            source={history}
            canSave={props.exitLinks.canSave}
            onPlayBack={state.busy ? undefined : props.onPlayBack}
          />
        )
      );
  }
}
