import { LogOut } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Playback } from '../game/playback.ts';
import { roundResultOf } from '../game/shown-round.ts';
import { cannotAffordABet, isPaused, type Control, type GameState } from '../game/state.ts';
import { offerMessage, resultMessage, roundTimeText, turnText, type Message } from '../i18n/phrases.ts';
import type { Rect } from '../layout/geometry.ts';
import { ChipRail } from './betting.tsx';
import { ButtonLabel, ControlButton, HintButton } from './buttons.tsx';
import { FittedText } from './fitted-text.tsx';
import { usePresses } from './presses.ts';
import { rectStyle, type TableProps } from './props.ts';

/** A null keeps an absent button's place, so that its neighbour never moves. */
type Slots = readonly (Control | 'hint' | null)[];

function slotsFor(state: GameState, rebetCovered: boolean): { left?: Slots; centre?: Slots; right?: Slots } {
  const { betting, round, refillable } = state;
  const refill = refillable && cannotAffordABet(state);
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
      return { left: ['new-bet'], right: refill ? ['refill'] : [rebetCovered ? null : 'rebet'] };
    default:
      return {};
  }
}

export function Controls(props: TableProps): VNode {
  const { state, translator, layout } = props;
  const { round, rail, betting } = state;
  const { controls } = layout;
  const rebetCovered = usePresses(props);
  if (state.playback) return <PlaybackBar playback={state.playback} {...props} />;
  const { left, centre, right } = slotsFor(state, rebetCovered);

  const group = (name: string, rect: Rect, slots: Slots | undefined): VNode | undefined =>
    slots && (
      <div class={`group ${name}`} style={rectStyle(rect)}>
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
      style={rectStyle(controls.centre)}
    >
      <p key={kind} class={`plaque ${kind}`} data-plaque={kind}>
        <FittedText class="title" text={title} layout={layout} />
        {detail && <FittedText class="detail" text={detail} layout={layout} />}
      </p>
    </div>
  );

  return (
    <>
      {betting && !isPaused(state) && <ChipRail rail={rail} {...props} />}
      {round?.stage === 'offer' &&
        round.active !== null &&
        plaque('offer', offerMessage(translator, round, round.active))}
      {round?.stage === 'settled' && plaque(roundResultOf(round), resultMessage(translator, round))}
      {controls.stacked && round?.stage === 'play' && round.active !== null && (
        <p class="turn" style={rectStyle({ ...controls.left, width: controls.centre.width })}>
          <FittedText text={turnText(translator, state.table.rules, round, round.active)} layout={layout} />
        </p>
      )}
      {group('wing left', controls.left, left)}
      {group('centre', controls.centre, centre)}
      {group('wing right', controls.right, right)}
    </>
  );
}

/** Takes the place of the controls while a past round is on the table. */
function PlaybackBar({
  playback,
  game,
  translator,
  layout,
}: TableProps & { readonly playback: Playback }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus(), []);
  return (
    <>
      <div class="plaque-place" style={rectStyle(layout.controls.centre)}>
        <p class="plaque playback" data-plaque="playback">
          <FittedText class="title" text={translator.t('history.playing')} layout={layout} />
          <FittedText
            class="detail"
            text={roundTimeText(translator, playback.checked.record)}
            layout={layout}
          />
        </p>
      </div>
      <div class="group wing left" style={rectStyle(layout.controls.left)}>
        <div class="slot">
          <button
            ref={button}
            type="button"
            class="control blue"
            data-action="end-playback"
            onClick={() => game.endPlayback()}
          >
            <ButtonLabel icon={LogOut} text={translator.t('history.back')} layout={layout} />
          </button>
        </div>
      </div>
    </>
  );
}
