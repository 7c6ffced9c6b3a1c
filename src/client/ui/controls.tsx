import { LogOut } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { at } from '../../engine/errors.ts';
import type { Playback } from '../game/playback.ts';
import { returnedIn, roundResultOf, type ShownRound } from '../game/shown-round.ts';
import { isPaused, stakedIn } from '../game/state.ts';
import { offerMessage, roundTimeText, sideBetsMessage, turnText, type Message } from '../i18n/phrases.ts';
import { ButtonLabel, ControlButton, HintButton, PaytableButton } from './buttons.tsx';
import { ChipRail } from './chip-rail.tsx';
import { FittedText } from './fitted-text.tsx';
import { usePresses } from './presses.ts';
import { rectStyle, type TableProps } from './props.ts';
import { GROUPS, slotsFor, type Group, type Slot } from './slots.ts';

export function Controls(props: TableProps & { readonly onPaytable: () => void }): VNode {
  const { state, translator, layout } = props;
  const { round, betting } = state;
  const { controls } = layout;
  const covered = usePresses(props);
  if (state.playback) return <PlaybackBar playback={state.playback} {...props} />;
  const slots = slotsFor(state, controls, covered);
  const enlargedWins = round && sideBetsMessage(translator, round, state.enlarged);
  const inOrder = <Item,>(items: readonly Item[], mirrored: boolean): readonly Item[] =>
    mirrored ? [...items].reverse() : items;

  function button(slot: Slot, index: number, all: readonly Slot[]): VNode | null {
    if (slot === null) return <div class="slot" />;
    if (slot === 'hint') return <HintButton key={slot} {...props} />;
    if (slot === 'paytable') return <PaytableButton key={slot} {...props} />;
    if (typeof slot !== 'string') return <div class="slot pair">{slot.map(button)}</div>;
    if (slot === all[index - 1]) return null;
    return (
      <ControlButton
        key={slot}
        control={slot}
        places={all.filter((other) => other === slot).length}
        {...props}
      />
    );
  }
  function group(name: Group): VNode | undefined {
    const rect = controls[name];
    return (
      rect &&
      slots[name] && (
        <div key={name} class="group" style={rectStyle(rect)}>
          {inOrder(slots[name], controls.leftHanded && !controls.sideways).map(button)}
        </div>
      )
    );
  }
  const plaque = (kind: string, contents: VNode): VNode => (
    <div
      class={
        state.table.hint && kind === 'offer' && !controls.sideways ? 'plaque-place narrow' : 'plaque-place'
      }
      style={rectStyle(controls.centre)}
    >
      <div
        key={kind}
        class={`plaque ${kind}`}
        data-plaque={kind}
        data-side-bets={Boolean(enlargedWins) || undefined}
      >
        {contents}
      </div>
    </div>
  );

  return (
    <>
      {betting && !isPaused(state) && <ChipRail {...props} />}
      {round?.stage === 'offer' &&
        round.active !== null &&
        plaque('offer', <Lines {...offerMessage(translator, round, round.active)} layout={layout} />)}
      {round?.stage === 'settled' &&
        plaque(
          roundResultOf(round),
          enlargedWins ? <Lines {...enlargedWins} layout={layout} /> : <Result round={round} {...props} />,
        )}
      {controls.stacked && round?.stage === 'play' && round.active !== null && (
        <TurnLine round={round} hand={round.active} {...props} />
      )}
      {inOrder(GROUPS, controls.leftHanded).map(group)}
    </>
  );
}

function Lines({ title, detail, layout }: Message & Pick<TableProps, 'layout'>): VNode {
  return (
    <p>
      <FittedText class="title" text={title} layout={layout} />
      <FittedText class="detail" text={detail} layout={layout} />
    </p>
  );
}

/** A win is given net, as an offer of even money is. The sums beside it account for the Win meter. */
function Result({ round, translator, layout }: TableProps & { readonly round: ShownRound }): VNode {
  const { t, money, gain } = translator;
  const result = roundResultOf(round);
  const title = t(`result.${result}`);
  const sums = { staked: stakedIn(round), returned: returnedIn(round) };
  return (
    <>
      <p>
        <FittedText
          class="title"
          text={result === 'won' ? t('result.net', { what: title }) : title}
          layout={layout}
        />
        {result === 'won' && (
          <FittedText class="detail" figure text={gain(sums.returned - sums.staked)} layout={layout} />
        )}
      </p>
      <dl class="sums">
        {(['staked', 'returned'] as const).map((name) => (
          <div>
            <dt>
              <FittedText text={t(`result.${name}`)} layout={layout} />
            </dt>
            <dd data-result={name} data-amount={sums[name]}>
              <FittedText figure text={money(sums[name])} layout={layout} />
            </dd>
          </div>
        ))}
      </dl>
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
    <p class="turn" style={rectStyle({ ...centre, y: left.y })}>
      <FittedText text={turnText(translator, state.table.rules, round, hand)} layout={layout} />
      {won && <FittedText text={`${won.title} · ${won.detail}`} layout={layout} />}
    </p>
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
  const { sideways, centre, right } = layout.controls;
  // A date needs more lines than half a column has.
  const place = sideways ? { ...right, height: right.height * 1.5 } : centre;
  return (
    <>
      <div class="plaque-place" style={rectStyle(place)}>
        <div class="plaque playback" data-plaque="playback">
          <Lines
            title={translator.t('history.playing')}
            detail={roundTimeText(translator, playback.checked.record)}
            layout={layout}
          />
        </div>
      </div>
      <div class="group" style={rectStyle(layout.controls.left)}>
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
