import * as v from 'valibot';
import type { FatalErrorKind } from '../../../client/boot/fatal-error.ts';
import { initialGameState } from '../../../client/game/session.ts';
import { newSitting } from '../../../client/game/sitting.ts';
import type { GameState } from '../../../client/game/state.ts';
import type { AppProps } from '../../../client/ui/app.tsx';
import { resolveTable, TableConfigSchema, type Table } from '../../../config/table.ts';
import { replay, type RoundRecord } from '../../../engine/record.ts';
import { DEFAULT_RULES } from '../../../engine/rules.ts';
import { viewOf, type RoundView } from '../../../engine/view.ts';
import { ActionSchema, CardsSchema } from '../../../protocol/record.ts';

/** One state of the game, as the workbench lists it. */
export interface PreviewState {
  readonly id: string;
  readonly title: string;
  readonly setUp: () => StateSetup;
}

export interface StateSetup {
  /** Where the state differs from that of a new game. */
  readonly state?: Partial<GameState>;
  readonly view?: RoundView;
  readonly props?: Partial<
    Pick<
      AppProps,
      | 'mode'
      | 'reconnecting'
      | 'pendingReturn'
      | 'unchecked'
      | 'alarm'
      | 'history'
      | 'exitLinks'
      | 'coach'
      | 'loadContents'
    >
  >;
  /** Selectors of what a player presses to get there. */
  readonly presses?: readonly string[];
  readonly loadingScreen?: FatalErrorKind | 'loading';
}

const BALANCE = 1_234_550;

export function previewState(id: string, title: string, setUp: PreviewState['setUp']): PreviewState {
  return { id, title, setUp };
}

/** From a table's part of `config.json`. */
export function tableOf(config: object = {}, money: 'fun' | 'real' = 'fun'): Table {
  const resolved = resolveTable(v.parse(TableConfigSchema, config), money);
  if ('faults' in resolved) throw new Error(resolved.faults.join(' '));
  return resolved.table;
}

export function recordOf(bets: readonly number[], cards: string, actions = ''): RoundRecord {
  const listed = (text: string): string[] => text.match(/\S+/g) ?? [];
  return {
    rules: DEFAULT_RULES,
    bets,
    cards: v.parse(CardsSchema, listed(cards)),
    actions: v.parse(v.array(ActionSchema), listed(actions)),
  };
}

export function viewAfter(record: RoundRecord): RoundView {
  const step = replay(record);
  if ('error' in step) throw new Error(step.error.message);
  return viewOf(step.round);
}

export function stateOf({ state, view }: StateSetup): GameState {
  const session = { table: tableOf(), balance: BALANCE, revision: 0, round: view ?? null };
  return { ...initialGameState(session, true, newSitting(Date.now())), notice: null, ...state };
}
