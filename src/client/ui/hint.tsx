import { Lightbulb, Star } from 'lucide';
import type { VNode } from 'preact';
import { phaseOf, type Control } from '../game/state.ts';
import { Face } from './face.tsx';
import { Fitted } from './fitted.tsx';
import { Icon } from './icon.tsx';
import type { TableProps } from './props.ts';

export const HINT_LOOK = { icon: Lightbulb, colour: 'slate', key: 'I' } as const;

/** A longer amount drops its currency to stay readable over a button. */
const LONGEST_WORTH = 12;

export function HintButton({ state, game, words, layout }: TableProps): VNode {
  return (
    <div class="slot hint">
      <button
        type="button"
        class={`control ${HINT_LOOK.colour}`}
        data-action="hint"
        disabled={phaseOf(state) === 'busy'}
        aria-keyshortcuts={HINT_LOOK.key}
        onClick={() => game.askForHint()}
      >
        <Face icon={HINT_LOOK.icon} word={words.t('term.hint')} layout={layout} />
      </button>
    </div>
  );
}

/** What the hint says that a control is worth, over its button. */
export function Worth({
  control,
  state: { advice },
  words,
  layout,
}: TableProps & { readonly control: Control }): VNode | null {
  const value = advice?.worth.find(({ action }) => action === control)?.value;
  if (value === undefined) return null;
  const best = advice?.best === control;
  const money = words.gain(value);
  return (
    <span class={best ? 'worth best' : 'worth'} id={`worth-${control}`} data-worth={value}>
      {best && <Icon shape={Star} />}
      <Fitted text={money.length > LONGEST_WORTH ? words.gainFigure(value) : money} room={layout} />
    </span>
  );
}
