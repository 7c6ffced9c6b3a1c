import {
  Check,
  CheckCheck,
  ChevronsLeftRight,
  ChevronsUp,
  Coins,
  CopyX,
  Hand,
  Hourglass,
  Lightbulb,
  Play,
  Plus,
  RefreshCw,
  Repeat,
  Star,
  Trash2,
  Undo2,
  X,
  type IconNode,
} from 'lucide';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { canPress, mustWait, offeredControls, phaseOf, type Control } from '../game/state.ts';
import type { Layout } from '../layout/layout.ts';
import { FittedText } from './fitted-text.tsx';
import { Icon } from './icon.tsx';
import type { TableProps } from './props.ts';

interface ButtonSpec {
  readonly icon: IconNode;
  readonly colour: 'green' | 'red' | 'amber' | 'blue' | 'slate';
  /** As `aria-keyshortcuts` spells it. */
  readonly key?: string;
}

/** In the order of the rules page. */
export const CONTROL_BUTTONS: Record<Control, ButtonSpec> = {
  undo: { icon: Undo2, colour: 'slate', key: 'U' },
  clear: { icon: Trash2, colour: 'slate', key: 'C' },
  deal: { icon: Play, colour: 'green', key: 'G' },
  accept: { icon: Check, colour: 'green', key: 'Y' },
  decline: { icon: X, colour: 'red', key: 'N' },
  'accept-all': { icon: CheckCheck, colour: 'green', key: 'Shift+Y' },
  'decline-all': { icon: CopyX, colour: 'red', key: 'Shift+N' },
  hit: { icon: Plus, colour: 'green', key: 'H' },
  stand: { icon: Hand, colour: 'red', key: 'S' },
  double: { icon: ChevronsUp, colour: 'amber', key: 'D' },
  split: { icon: ChevronsLeftRight, colour: 'blue', key: 'P' },
  'new-bet': { icon: Coins, colour: 'slate', key: 'B' },
  rebet: { icon: Repeat, colour: 'green', key: 'R' },
  refill: { icon: RefreshCw, colour: 'amber' },
};

export const CONTROLS = Object.keys(CONTROL_BUTTONS) as Control[];

export function ControlButton({ control, ...props }: TableProps & { readonly control: Control }): VNode {
  const { state, game, translator, layout } = props;
  const { icon, colour, key } = CONTROL_BUTTONS[control];
  const fullName = control === 'undo' ? translator.t('controls.undoInFull') : undefined;
  const waiting = mustWait(state, control) && offeredControls(state).includes(control);
  // Fixed when the wait comes into view, or each redraw would change the length of its animation.
  const wait = useMemo(() => state.sitting.dealAt - Date.now(), [waiting]);
  // The slot hears the press, so that the game can say why a button that is off did nothing.
  return (
    <div class="slot" onClick={() => game.press(control)}>
      <button
        type="button"
        class={`control ${colour}`}
        data-action={control}
        disabled={!canPress(state, control)}
        aria-label={fullName}
        title={fullName}
        aria-keyshortcuts={key}
        aria-describedby={state.advice && canPress(state, control) ? `worth-${control}` : undefined}
        data-waiting={waiting || undefined}
        style={waiting ? { '--wait': `${wait}ms` } : undefined}
        data-best={state.advice?.best === control || undefined}
      >
        <ButtonLabel
          icon={waiting ? Hourglass : icon}
          text={translator.t(`action.${control}`)}
          layout={layout}
        />
      </button>
      <ExpectedValue control={control} {...props} />
    </div>
  );
}

export const HINT_BUTTON = { icon: Lightbulb, colour: 'slate', key: 'I' } as const;

/** A longer amount drops its currency to stay readable over a button. */
const LONGEST_AMOUNT = 12;

export function HintButton({ state, game, translator, layout }: TableProps): VNode {
  return (
    <div class="slot hint">
      <button
        type="button"
        class={`control ${HINT_BUTTON.colour}`}
        data-action="hint"
        disabled={phaseOf(state) === 'busy'}
        aria-keyshortcuts={HINT_BUTTON.key}
        onClick={() => game.askForHint()}
      >
        <ButtonLabel icon={HINT_BUTTON.icon} text={translator.t('term.hint')} layout={layout} />
      </button>
    </div>
  );
}

/** What the hint says that a control is worth, over its button. */
function ExpectedValue({
  control,
  state: { advice },
  translator,
  layout,
}: TableProps & { readonly control: Control }): VNode | null {
  const value = advice?.worth.find(({ action }) => action === control)?.value;
  if (value === undefined) return null;
  const best = advice?.best === control;
  const money = translator.gain(value);
  return (
    <span class={best ? 'worth best' : 'worth'} id={`worth-${control}`} data-worth={value}>
      {best && <Icon shape={Star} />}
      <FittedText
        text={money.length > LONGEST_AMOUNT ? translator.gainFigure(value) : money}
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
      <span class="disc">
        <Icon shape={icon} />
      </span>
      <FittedText class="word" text={text} layout={layout} />
    </>
  );
}
