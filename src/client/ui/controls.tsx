import { LogOut } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { at } from '../../engine/errors.ts';
import type { Playback } from '../game/playback.ts';
import { roundResultOf, type ShownRound } from '../game/shown-round.ts';
import { isPaused } from '../game/state.ts';
import {
  offerMessage,
  resultMessage,
  roundTimeText,
  sideBetsMessage,
  turnText,
  type Message,
} from '../i18n/phrases.ts';
import type { ControlsLayout } from '../layout/controls.ts';
import { ButtonLabel, ControlButton, HintButton, PaytableButton } from './buttons.tsx';
import { ChipRail } from './chip-rail.tsx';
import { FittedText } from './fitted-text.tsx';
import { usePresses } from './presses.ts';
import { rectStyle, type TableProps } from './props.ts';
import { GROUPS, slotsFor, type Group } from './slots.ts';

export function Controls(props: TableProps & { readonly onPaytable: () => void }): VNode {
  const { state, translator, layout } = props;
  const { round, betting } = state;
  const { controls } = layout;
  const covered = usePresses(props);
  if (state.playback) return <PlaybackBar playback={state.playback} {...props} />;
  const slots = slotsFor(state, controls, covered);
  const enlargedWins = round && sideBetsMessage(translator, round, state.enlarged);

  function group(name: Group): VNode | undefined {
    const rect = controls[name];
    return (
      rect &&
      slots[name] && (
        <div key={name} class={groupClass(controls, name)} style={rectStyle(rect)}>
          {slots[name].map((slot) => {
            if (slot === null) return <div class="slot" />;
            if (slot === 'hint') return <HintButton key={slot} {...props} />;
            if (slot === 'paytable') return <PaytableButton key={slot} {...props} />;
            return <ControlButton key={slot} control={slot} {...props} />;
          })}
        </div>
      )
    );
  }
  const plaque = (kind: string, { title, detail }: Message): VNode => (
    <div
      class={
        state.table.hint && kind === 'offer' && !controls.sideways ? 'plaque-place narrow' : 'plaque-place'
      }
      style={rectStyle(controls.centre)}
    >
      <p
        key={kind}
        class={`plaque ${kind}`}
        data-plaque={kind}
        data-side-bets={Boolean(enlargedWins) || undefined}
      >
        <FittedText class="title" text={title} layout={layout} />
        {detail && <FittedText class="detail" text={detail} layout={layout} />}
      </p>
    </div>
  );

  return (
    <>
      {betting && !isPaused(state) && <ChipRail {...props} />}
      {round?.stage === 'offer' &&
        round.active !== null &&
        plaque('offer', offerMessage(translator, round, round.active))}
      {round?.stage === 'settled' &&
        plaque(roundResultOf(round), enlargedWins ?? resultMessage(translator, round))}
      {controls.stacked && round?.stage === 'play' && round.active !== null && (
        <TurnLine round={round} hand={round.active} {...props} />
      )}
      {GROUPS.map(group)}
    </>
  );
}

/** It names the box's winning side bets too, since a narrow box has room only for their amounts. */
function TurnLine({
  round,
  hand,
  state,
  translator,
  layout,
}: TableProps & { readonly round: ShownRound; readonly hand: number }): VNode {
  const { left, centre } = layout.controls;
  const won = sideBetsMessage(translator, round, at(round.hands, hand).box);
  return (
    <p class="turn" style={rectStyle({ ...left, width: centre.width })}>
      <FittedText text={turnText(translator, state.table.rules, round, hand)} layout={layout} />
      {won && <FittedText text={`${won.title} · ${won.detail}`} layout={layout} />}
    </p>
  );
}

/** Where the room is oblong, the buttons are tiles and not discs. */
function groupClass({ sideways, stacked }: ControlsLayout, name: Group): string {
  const wing = name === 'left' || name === 'right';
  return `group ${name}${sideways || (stacked && wing) ? ' tiles' : ''}`;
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
  const { sideways, centre, right } = layout.controls;
  // A date needs more lines than half a column has.
  const place = sideways ? { ...right, height: right.height * 1.5 } : centre;
  return (
    <>
      <div class="plaque-place" style={rectStyle(place)}>
        <p class="plaque playback" data-plaque="playback">
          <FittedText class="title" text={translator.t('history.playing')} layout={layout} />
          <FittedText
            class="detail"
            text={roundTimeText(translator, playback.checked.record)}
            layout={layout}
          />
        </p>
      </div>
      <div class={groupClass(layout.controls, 'left')} style={rectStyle(layout.controls.left)}>
        {sideways && <div class="slot" />}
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
