import {
  Check,
  CheckCheck,
  ChevronsLeftRight,
  ChevronsUp,
  Coins,
  CopyX,
  Flag,
  Hand,
  Layers,
  Hourglass,
  Lightbulb,
  Play,
  Plus,
  RefreshCw,
  Repeat,
  RotateCcw,
  Star,
  TableProperties,
  Trash2,
  Undo2,
  X,
  type IconNode,
} from 'lucide';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { offerFor } from '../../engine/stakes.ts';
import type { ShownRound } from '../game/shown-round.ts';
import { canPress, mustWait, offeredControls, phaseOf, priceOf, type Control } from '../game/state.ts';
import type { Translator } from '../i18n/translator.ts';
import type { Layout } from '../layout/layout.ts';
import { FittedText } from './fitted-text.tsx';
import { Icon } from './icon.tsx';
import { beginningOf } from './presses.ts';
import type { TableProps } from './props.ts';

interface ButtonSpec {
  readonly icon: IconNode;
  readonly colour: 'green' | 'red' | 'amber' | 'blue' | 'violet' | 'slate';
  /** As `aria-keyshortcuts` spells it. */
  readonly key?: string;
}

/** In the order of the rules page. */
export const CONTROL_BUTTONS: Record<Control, ButtonSpec> = {
  undo: { icon: Undo2, colour: 'slate', key: 'U' },
  clear: { icon: Trash2, colour: 'slate', key: 'C' },
  'double-bet': { icon: Layers, colour: 'slate', key: 'X' },
  'last-bets': { icon: RotateCcw, colour: 'slate', key: 'L' },
  deal: { icon: Play, colour: 'green', key: 'G' },
  accept: { icon: Check, colour: 'green', key: 'Y' },
  decline: { icon: X, colour: 'red', key: 'N' },
  'accept-all': { icon: CheckCheck, colour: 'green', key: 'Shift+Y' },
  'decline-all': { icon: CopyX, colour: 'red', key: 'Shift+N' },
  hit: { icon: Plus, colour: 'green', key: 'H' },
  stand: { icon: Hand, colour: 'red', key: 'S' },
  double: { icon: ChevronsUp, colour: 'amber', key: 'D' },
  split: { icon: ChevronsLeftRight, colour: 'blue', key: 'P' },
  surrender: { icon: Flag, colour: 'violet', key: 'F' },
  'new-bet': { icon: Coins, colour: 'slate', key: 'B' },
  rebet: { icon: Repeat, colour: 'green', key: 'R' },
  refill: { icon: RefreshCw, colour: 'amber' },
};

export const CONTROLS = Object.keys(CONTROL_BUTTONS) as Control[];

interface ControlButtonProps extends TableProps {
  readonly control: Control;
  /** How many places of its row it takes. */
  readonly places: number;
}

export function ControlButton({ control, places, ...props }: ControlButtonProps): VNode {
  const { state, game, translator, layout } = props;
  const { icon, colour, key } = CONTROL_BUTTONS[control];
  const fullName = control === 'undo' ? translator.t('controls.undoInFull') : undefined;
  const offered = offeredControls(state).includes(control);
  const waiting = offered && mustWait(state, control);
  // Fixed when the wait comes into view, or each redraw would change the length of its animation.
  const wait = useMemo(() => state.sitting.dealAt - Date.now(), [waiting]);
  const price = offered ? priceOf(state, control) : 0;
  const evenMoney = offered && control === 'accept-all' && hasEvenMoneyOpen(state.round);
  const priceLines = [
    ...(price > 0 ? [priceText(translator, price)] : []),
    ...(evenMoney ? [(price > 0 ? '+ ' : '') + translator.t('outcome.even-money')] : []),
  ];
  const advised = Boolean(state.advice) && canPress(state, control);
  const describedBy = [priceLines.length > 0 && `price-${control}`, advised && `worth-${control}`];
  // The slot hears the press, so that the game can say why a button that is off did nothing.
  return (
    <div
      class={places > 1 ? 'slot wide' : 'slot'}
      style={{ flexGrow: places }}
      data-price-lines={priceLines.length || undefined}
      onClick={(click) => game.press(control, beginningOf(click))}
    >
      <button
        type="button"
        class={`control ${colour}`}
        data-action={control}
        disabled={!canPress(state, control)}
        aria-label={fullName}
        title={fullName}
        aria-keyshortcuts={key}
        aria-describedby={describedBy.filter(Boolean).join(' ') || undefined}
        data-waiting={waiting || undefined}
        style={waiting ? { '--wait': `${wait}ms` } : undefined}
        data-asking={(state.notice?.reason === 'confirm' && state.notice.action === control) || undefined}
        data-best={state.advice?.best === control || undefined}
      >
        <ButtonLabel
          icon={waiting ? Hourglass : icon}
          text={translator.t(`action.${control}`)}
          layout={layout}
        />
      </button>
      {priceLines.length > 0 && (
        <span class="price" id={`price-${control}`} data-price={price}>
          {priceLines.map((line, index) => (
            <FittedText figure={price > 0 && index === 0} text={line} layout={layout} />
          ))}
        </span>
      )}
      <ExpectedValue control={control} {...props} />
    </div>
  );
}

/** Whether any offer that is still open would settle a blackjack. */
function hasEvenMoneyOpen(round: ShownRound | null): boolean {
  return round?.hands.slice(round.active ?? 0).some((hand) => offerFor(hand) === 'even-money') ?? false;
}

function priceText({ money, figure }: Translator, amount: number): string {
  return (money(amount).length > LONGEST_AMOUNT ? figure : money)(amount);
}

export const HINT_BUTTON = { icon: Lightbulb, colour: 'slate', key: 'I' } as const;

/** A longer amount drops its currency to stay readable on a button. */
const LONGEST_AMOUNT = 12;
/** The same, where six buttons share a phone's width. */
const LONGEST_AMOUNT_OF_SIX = 8;

export function HintButton({ state, game, translator, layout }: TableProps): VNode {
  return (
    <div class="slot">
      <button
        type="button"
        class={`control ${HINT_BUTTON.colour}`}
        data-action="hint"
        disabled={phaseOf(state) !== 'play' && phaseOf(state) !== 'offer'}
        aria-keyshortcuts={HINT_BUTTON.key}
        onClick={() => game.askForHint()}
      >
        <ButtonLabel icon={HINT_BUTTON.icon} text={translator.t('term.hint')} layout={layout} />
      </button>
    </div>
  );
}

export const PAYTABLE_BUTTON = { icon: TableProperties, colour: 'slate' } as const;

export function PaytableButton({
  translator,
  layout,
  onPaytable,
}: TableProps & { readonly onPaytable: () => void }): VNode {
  return (
    <div class="slot">
      <button
        type="button"
        class={`control ${PAYTABLE_BUTTON.colour}`}
        data-action="paytable"
        aria-haspopup="dialog"
        onClick={onPaytable}
      >
        <ButtonLabel icon={PAYTABLE_BUTTON.icon} text={translator.t('term.paytable')} layout={layout} />
      </button>
    </div>
  );
}

/** What the hint says that a control is worth, in place of its icon. */
function ExpectedValue({
  control,
  state: { advice, table },
  translator,
  layout,
}: TableProps & { readonly control: Control }): VNode | null {
  const value = advice?.worth.find(({ action }) => action === control)?.value;
  if (value === undefined) return null;
  const best = advice?.best === control;
  const money = translator.gain(value);
  const longest = layout.controls.stacked && table.rules.surrender ? LONGEST_AMOUNT_OF_SIX : LONGEST_AMOUNT;
  return (
    <span class={best ? 'worth best' : 'worth'} id={`worth-${control}`} data-worth={value}>
      {best && <Icon shape={Star} />}
      <FittedText
        figure
        text={money.length > longest ? translator.gainFigure(value) : money}
        layout={layout}
      />
    </span>
  );
}

interface ButtonLabelProps {
  readonly icon: IconNode;
  readonly text: string;
  readonly layout: Layout;
}

/** What every button on the table shows: an icon and a word. */
export function ButtonLabel({ icon, text, layout }: ButtonLabelProps): VNode {
  return (
    <>
      <Icon shape={icon} />
      <FittedText class="word" text={text} layout={layout} />
    </>
  );
}
