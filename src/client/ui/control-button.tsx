import { Hourglass } from 'lucide';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { canPress, mustWait, offered, type Control } from '../game/state.ts';
import { CONTROL_LOOKS } from './control-looks.ts';
import { Face } from './face.tsx';
import { Worth } from './hint.tsx';
import type { TableProps } from './props.ts';

export function ControlButton({ control, ...props }: TableProps & { readonly control: Control }): VNode {
  const { state, game, words, layout } = props;
  const { icon, colour, key } = CONTROL_LOOKS[control];
  const fullName = control === 'undo' ? words.t('controls.undoInFull') : undefined;
  const waiting = mustWait(state, control) && offered(state).includes(control);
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
        <Face icon={waiting ? Hourglass : icon} word={words.t(`action.${control}`)} layout={layout} />
      </button>
      <Worth control={control} {...props} />
    </div>
  );
}
