import { useLayoutEffect, useRef } from 'preact/hooks';
import { paytablesOf } from '../../engine/side-bets.ts';
import { phaseOf, type Phase } from '../game/state.ts';
import { SIDE_BET_KEYS } from './boxes.tsx';
import { CONTROL_BUTTONS, CONTROLS, HINT_BUTTON } from './buttons.tsx';
import { timeOf } from './presses.ts';
import type { TableProps } from './props.ts';
import { TOOLS, type Tool } from './status-bar.tsx';

/** Where the focus goes when its button has gone. None of these stakes money. */
const DEFAULT_FOCUS: Record<Exclude<Phase, 'busy' | 'paused'>, string> = {
  betting: '[data-chip][aria-pressed="true"]',
  offer: '[data-action="decline"]',
  play: '[data-action="stand"]',
  settled: '[data-action="new-bet"]',
};

/** The shortcuts, and a focus that follows the round for a player who uses the keyboard. */
export function useKeyboard(
  { state, game, layout }: TableProps,
  shortcuts: boolean,
  tools: readonly Tool[],
  onTool: (tool: Tool) => void,
): void {
  const byKeyboard = useRef(false);
  const lastFocused = useRef<Element | null>(null);

  function onKeyDown(event: KeyboardEvent): void {
    byKeyboard.current = true;
    // A held Enter would press the focused button again and again.
    if (event.repeat && event.key === 'Enter') event.preventDefault();
    if (document.querySelector('dialog[open]') || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.activeElement !== document.body) lastFocused.current = document.activeElement;
    const action = shortcuts ? actionFor(event) : undefined;
    if (action) event.preventDefault();
    if (!event.repeat) action?.();
  }

  function actionFor(event: KeyboardEvent): (() => void) | undefined {
    const { shiftKey } = event;
    const key = latinKey(event);
    const name = (shiftKey && /^[a-z]$/i.test(key) ? 'Shift+' : '') + key.toUpperCase();
    const control = CONTROLS.find((candidate) => CONTROL_BUTTONS[candidate].key === name);
    if (control) return () => game.press(control, timeOf(event));
    if (name === HINT_BUTTON.key) return () => game.askForHint();
    const tool = tools.find((candidate) => TOOLS[candidate].key === name);
    if (tool) return () => onTool(tool);
    const { rail, slip, table } = state;
    // The number keys count the boxes from the left, and the dealer counts them from the right.
    // They go by their place too, since French and Czech keyboards need Shift for a digit.
    const digit = /^Digit([1-9])$/.exec(event.code) ?? /^([1-9])$/.exec(key);
    const box = digit ? layout.boxes.length - Number(digit[1]) : -1;
    if (box >= 0)
      return () =>
        state.playback || (state.round && shiftKey)
          ? game.toggleEnlarged(box)
          : game.placeChip({ box, kind: 'main' }, timeOf(event));
    const side = paytablesOf(table.rules).find(({ kind }) => SIDE_BET_KEYS[kind] === name);
    if (side) return () => game.placeChip({ box: slip.at(-1)?.box ?? 0, kind: side.kind }, timeOf(event));
    const step = ['ArrowLeft', 'ArrowRight'].indexOf(key) * 2 - 1;
    return state.betting && step >= -1 ? () => game.pickChip(rail.picked + step) : undefined;
  }

  useLayoutEffect(() => {
    const onPointerDown = (): void => void (byKeyboard.current = false);
    addEventListener('keydown', onKeyDown);
    addEventListener('pointerdown', onPointerDown);
    return () => {
      removeEventListener('keydown', onKeyDown);
      removeEventListener('pointerdown', onPointerDown);
    };
  });

  useLayoutEffect(() => {
    const phase = phaseOf(state);
    const focused = document.activeElement;
    const lost = focused === document.body || focused?.matches(':disabled');
    if (phase === 'busy' || phase === 'paused' || !lost || !byKeyboard.current || !document.hasFocus())
      return;
    const last = lastFocused.current;
    const stayOnHit = last?.isConnected && last.matches('[data-action="hit"]:enabled');
    ((stayOnHit ? last : document.querySelector(DEFAULT_FOCUS[phase])) as HTMLElement | null)?.focus();
  });
}

/**
 * A letter key goes by its place where it types another script, or an input method has taken it. A layout that
 * moves the Latin letters, as AZERTY and Dvorak do, goes by the letter.
 */
function latinKey({ key, code }: KeyboardEvent): string {
  if (key === '؟') return '?';
  const otherScript = key === 'Process' || /^[^ -~\p{sc=Latin}]/u.test(key);
  return otherScript && code.startsWith('Key') ? code.slice(-1) : key;
}
