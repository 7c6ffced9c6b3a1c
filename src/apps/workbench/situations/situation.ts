import * as v from 'valibot';
import { initialGameState } from '../../../client/game/session.ts';
import { newSitting } from '../../../client/game/sitting.ts';
import type { GameState } from '../../../client/game/state.ts';
import type { FatalErrorKind } from '../../../client/boot/fatal-error.ts';
import type { AppProps } from '../../../client/ui/app.tsx';
import { replay, type RoundRecord } from '../../../engine/record.ts';
import { DEFAULT_RULES } from '../../../engine/rules.ts';
import { viewOf, type RoundView } from '../../../engine/view.ts';
import { resolveTable, TableConfigSchema, type Table } from '../../../config/table.ts';
import { ActionSchema, CardsSchema } from '../../../protocol/record.ts';

/** One state of the game, as the bench lists it. */
export interface Situation {
  readonly id: string;
  readonly title: string;
  readonly arrange: () => Arrangement;
}

export interface Arrangement {
  readonly state: GameState;
  readonly props?: Partial<
    Pick<AppProps, 'mode' | 'reconnecting' | 'pendingReturn' | 'alarm' | 'history' | 'exitLinks'>
  >;
  /** Selectors of what a player presses to get there. */
  readonly presses?: readonly string[];
  readonly cover?: FatalErrorKind | 'loading';
}

const BALANCE = 1_234_550;

export function situation(id: string, title: string, arrange: Situation['arrange']): Situation {
  return { id, title, arrange };
}

/** From a table's part of `config.json`. */
export function tableOf(config: object = {}, money: 'fun' | 'real' = 'fun'): Table {
  const seating = resolveTable(v.parse(TableConfigSchema, config), money);
  if ('faults' in seating) throw new Error(seating.faults.join(' '));
  return seating.table;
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

export function stateOf(change: Partial<GameState> = {}, view?: RoundView): GameState {
  const round = view
    ? {
        ...view,
        dealer: [...view.dealer],
        hands: view.hands.map((hand) => ({ ...hand, cards: [...hand.cards] })),
        actions: [...view.actions],
      }
    : null;
  const session = { table: tableOf(), balance: BALANCE, revision: 0, round };
  return { ...initialGameState(session, true, newSitting(Date.now())), notice: null, ...change };
}
