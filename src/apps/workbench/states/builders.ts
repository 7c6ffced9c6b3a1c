// What the states are made of. Each is written once, and shown on any title in any currency.
import * as v from 'valibot';
import type { FatalErrorKind } from '../../../client/boot/fatal-error.ts';
import { initialGameState } from '../../../client/game/session.ts';
import { newSitting } from '../../../client/game/sitting.ts';
import type { GameState } from '../../../client/game/state.ts';
import type { Translator } from '../../../client/i18n/translator.ts';
import type { AppProps } from '../../../client/ui/app.tsx';
import { DEFAULT_AMOUNTS } from '../../../config/currency.ts';
import { resolveTable, TableConfigSchema, type Table, type TableConfig } from '../../../config/table.ts';
import { rulesOfTitle, type Title } from '../../../config/titles.ts';
import { replay, type RoundRecord } from '../../../engine/record.ts';
import { ACTIONS, boxesOf, hasHoleCard, shortRules, type Action, type Rules } from '../../../engine/rules.ts';
import { viewOf, type RoundView } from '../../../engine/view.ts';
import { CardsSchema } from '../../../protocol/record.ts';

/** One state of the game or of the lobby, as the workbench lists it. */
export interface PreviewState {
  readonly id: string;
  readonly title: string;
  readonly setUp: (examples: Examples) => StateSetup;
  /** Where its text is measured, besides the chosen title. A layout is a number of boxes and of side bets. */
  readonly alsoOn?: 'each title' | 'each layout' | undefined;
}

export interface StateSetup {
  /** Where the state differs from that of a new game. */
  readonly state?: Partial<GameState>;
  readonly view?: RoundView;
  readonly props?: Partial<AppProps>;
  /** Selectors of what a player presses to get there. */
  readonly presses?: readonly string[];
  readonly loadingScreen?: FatalErrorKind | 'loading';
  /** The analyser never answers in the workbench. With this, it fails. */
  readonly analyserFails?: boolean;
  /** Shown in place of the table: the lines that a screen reader would speak. */
  readonly spoken?: (translator: Translator) => readonly string[];
  readonly lobby?: LobbySetup;
}

export interface LobbySetup {
  readonly page: 'front' | 'table' | 'expired';
  /** The HTTP status with which the casino answers a request, by the end of its path. Any other gets no answer. */
  readonly answers?: Readonly<Record<string, number>>;
  /** By name, as in `config.json`. Without them, the casino has only the chosen title. */
  readonly tables?: Readonly<Record<string, object>>;
}

export type Currency = TableConfig['currencies'][string] & { readonly code: string };

/** The table that a state is shown on. */
export interface Variant {
  readonly title: Title;
  readonly currency: Currency;
}

/** A round, written so that any title can deal it. */
export interface Script {
  /**
   * Each box's cards and moves in order, such as `8S 8D split TD 3C stand`. One script plays the middle box.
   * Three fill the table, with any side bets, and a table of one box plays the second.
   */
  readonly boxes: readonly string[];
  readonly dealer: string;
  /** In euro cents. */
  readonly bets?: readonly number[];
}

export interface Examples {
  /** What an amount of euro cents comes to at this table, by its minimum bet. */
  readonly amount: (cents: number) => number;
  /** `config` is a table's part of `config.json`. */
  readonly table: (config?: object, money?: 'fun' | 'real') => Table;
  readonly record: (script: Script) => RoundRecord;
  readonly view: (script: Script) => RoundView;
  /** For a state that only one title, or one rule, can show. */
  readonly on: (title: Title, rules?: Partial<Rules>) => Examples;
}

const BALANCE = 1_234_550;
const BETS = [2500, 12_500, 1000];
const SIDE_BET = 500;
/** Any rules can pay a multiple of this. */
const BET_UNIT = 10;

export function previewState(
  id: string,
  title: string,
  setUp: PreviewState['setUp'],
  alsoOn?: PreviewState['alsoOn'],
): PreviewState {
  return { id, title, setUp, alsoOn };
}

/** From a table's part of `config.json`. */
export function tableOf(config: object = {}, money: 'fun' | 'real' = 'fun'): Table {
  const resolved = resolveTable(v.parse(TableConfigSchema, config), money);
  if ('faults' in resolved) throw new Error(resolved.faults.join(' '));
  return resolved.table;
}

export function examplesFor({ title, currency }: Variant, ownRules: Partial<Rules> = {}): Examples {
  const { code, ...amounts } = currency;
  const rules = shortRules(rulesOfTitle(title, ownRules));
  const amount = (cents: number): number => Math.round((cents * currency.min) / DEFAULT_AMOUNTS.min);
  const bet = (cents: number): number => Math.ceil(amount(cents) / BET_UNIT) * BET_UNIT;
  const record = (script: Script): RoundRecord => play(script, rules, bet);
  return {
    amount,
    table: (config, money) => ({
      ...tableOf({ game: title, currencies: { [code]: amounts }, ...config }, money),
      rules,
    }),
    record,
    view: (script) => viewAfter(record(script)),
    on: (other, otherRules) => examplesFor({ title: other, currency }, otherRules),
  };
}

/** Plays until the round ends, or the box in play has no move left. */
function play(script: Script, rules: Rules, bet: (cents: number) => number): RoundRecord {
  const { boxes, bets: cents = BETS } = script;
  const count = boxesOf(rules);
  const isFull = boxes.length > 1;
  const places = Array.from({ length: count }, (_, box) => {
    if (!isFull) return box === Math.floor(count / 2) ? 0 : -1;
    return count === 1 ? 1 : box % boxes.length;
  });
  const queues = places.map((place) => boxes[place]?.split(' ') ?? []);
  const bets = places.map((place) => bet(cents[place] ?? 0));
  const sideStakes = bets.map(() => bet(SIDE_BET));
  const opening = {
    rules,
    bets,
    ...(isFull && rules.sideBets && { sideBets: { pairs: sideStakes, poker: sideStakes } }),
  };

  const dealer = script.dealer.split(' ');
  const oneEach = (): string[] => queues.flatMap((queue) => queue.splice(0, 1));
  const drawn = [
    ...oneEach(),
    ...dealer.splice(0, 1),
    ...oneEach(),
    ...dealer.splice(0, Number(hasHoleCard(rules))),
  ];
  const actions: Action[] = [];
  const isAction = (word: string): word is Action => (ACTIONS as readonly string[]).includes(word);
  for (;;) {
    const record = { ...opening, cards: v.parse(CardsSchema, [...drawn, ...dealer]), actions };
    const { hands, active } = viewAfter(record);
    const queue = queues[hands[active ?? -1]?.box ?? -1] ?? [];
    const action = queue.shift();
    if (!action || !isAction(action)) return record;
    actions.push(action);
    while (queue[0] && !isAction(queue[0])) drawn.push(...queue.splice(0, 1));
  }
}

export function viewAfter(record: RoundRecord): RoundView {
  const step = replay(record);
  if ('error' in step) throw new Error(step.error.message);
  return viewOf(step.round);
}

export function stateOf({ state, view }: StateSetup, examples: Examples): GameState {
  const table = state?.table ?? examples.table();
  const session = { table, balance: examples.amount(BALANCE), revision: 0, round: view ?? null };
  return { ...initialGameState(session, true, newSitting(Date.now())), notice: null, ...state };
}
