import type { VNode } from 'preact';
import { isBroke, isHeld, type Control, type GameState } from '../game/state.ts';
import { verdictOn } from '../game/verdict.ts';
import type { Rect } from '../layout/geometry.ts';
import { ChipRail } from './chip-rail.tsx';
import { ControlButton } from './control-button.tsx';
import { Fitted } from './fitted.tsx';
import { HintButton } from './hint.tsx';
import { offerMessage, resultMessage, turnText, type Message } from './messages.ts';
import { placed, type TableProps } from './props.ts';

/** A null keeps an absent button's place, so that its neighbour never moves. */
type Slots = readonly (Control | 'hint' | null)[];

function slotsFor(state: GameState): { left?: Slots; centre?: Slots; right?: Slots } {
  const { betting, round, refillable } = state;
  const refill = refillable && isBroke(state);
  const hint = state.table.hint ? (['hint'] as const) : [];
  if (betting) return { left: ['clear', 'undo'], right: [refill ? 'refill' : 'deal'] };
  switch (round?.stage) {
    case 'offer': {
      const several = round.active !== round.hands.length - 1;
      return {
        left: [several ? 'accept-all' : null, 'accept'],
        centre: [...hint, null, null, null, null],
        right: ['decline', several ? 'decline-all' : null],
      };
    }
    case 'play':
      return { centre: [...hint, 'split', 'double', 'hit', 'stand'] };
    case 'settled':
      return { left: ['new-bet'], right: [refill ? 'refill' : 'rebet'] };
    default:
      return {};
  }
}

export function Controls(props: TableProps): VNode {
  const { state, words, layout } = props;
  const { round, rail, betting } = state;
  const { controls } = layout;
  const { left, centre, right } = slotsFor(state);

  const group = (name: string, rect: Rect, slots: Slots | undefined): VNode | undefined =>
    slots && (
      <div class={`group ${name}`} style={placed(rect)}>
        {slots.map((slot) => {
          if (slot === null) return <div class="slot" />;
          return slot === 'hint' ? (
            <HintButton key={slot} {...props} />
          ) : (
            <ControlButton key={slot} control={slot} {...props} />
          );
        })}
      </div>
    );
  const plaque = (kind: string, { title, detail }: Message): VNode => (
    <div
      class={state.table.hint && kind === 'offer' ? 'plaque-place narrow' : 'plaque-place'}
      style={placed(controls.centre)}
    >
      <p key={kind} class={`plaque ${kind}`} data-plaque={kind}>
        <Fitted class="title" text={title} room={layout} />
        {detail && <Fitted class="detail" text={detail} room={layout} />}
      </p>
    </div>
  );

  return (
    <>
      {betting && !isHeld(state) && <ChipRail rail={rail} {...props} />}
      {round?.stage === 'offer' &&
        round.active !== null &&
        plaque('offer', offerMessage(words, round, round.active))}
      {round?.stage === 'settled' && plaque(verdictOn(round), resultMessage(words, round))}
      {controls.stacked && round?.stage === 'play' && round.active !== null && (
        <p class="turn" style={placed({ ...controls.left, width: controls.centre.width })}>
          <Fitted text={turnText(words, round, round.active)} room={layout} />
        </p>
      )}
      {group('wing left', controls.left, left)}
      {group('centre', controls.centre, centre)}
      {group('wing right', controls.right, right)}
    </>
  );
}
