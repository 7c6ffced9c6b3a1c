import { Fragment, type VNode } from 'preact';
import { SIDE_BET_KINDS, type SideBetKind } from '../../engine/side-bets.ts';
import { stakesOf, totalStaked } from '../../engine/stakes.ts';
import { stakeOn, type Spot } from '../game/betting.ts';
import { canEnlarge, phaseOf, roundOnShow, shownTableOf } from '../game/state.ts';
import { spotName } from '../i18n/phrases.ts';
import type { Rect } from '../layout/geometry.ts';
import { beginningOf } from './presses.ts';
import { rectStyle, type TableProps } from './props.ts';

/** Each adds a chip to that side bet of the box that took the last chip. */
export const SIDE_BET_KEYS: Record<SideBetKind, string> = { pairs: 'A', poker: 'K' };

/** Transparent buttons over the boxes and side bets that the scene draws, from left to right. */
export function Boxes({ state, game, translator, layout }: TableProps): VNode {
  const { t, shortMoney } = translator;
  const { rules } = shownTableOf(state);
  const { slip, enlarged } = state;
  const round = roundOnShow(state);
  const betting = phaseOf(state) === 'betting';
  function label(spot: Spot): string {
    const staked = round
      ? totalStaked(stakesOf(round).filter(({ box, kind }) => box === spot.box && kind === spot.kind))
      : stakeOn(slip, spot);
    return t('controls.box', { box: spotName(translator, rules, spot), amount: shortMoney(staked) });
  }

  const boxes = layout.boxes.map(({ target, sideTargets }, box) => {
    const main = { box, kind: 'main' } as const;
    const enlargeable = canEnlarge(state, box);
    return (
      <Fragment key={box}>
        <button
          type="button"
          class={Object.keys(sideTargets).length > 0 ? 'box' : 'box roomy'}
          style={rectStyle(target)}
          data-box={box}
          aria-label={
            enlargeable ? t('controls.enlarge', { box: spotName(translator, rules, main) }) : label(main)
          }
          aria-pressed={enlargeable ? enlarged === box : undefined}
          aria-keyshortcuts={`${layout.boxes.length - box}`}
          disabled={!betting && !enlargeable}
          onClick={(click) => (round ? game.toggleEnlarged(box) : game.placeChip(main, beginningOf(click)))}
        />
        {SIDE_BET_KINDS.map((kind) => {
          const spot = sideTargets[kind];
          return (
            spot && (
              <button
                type="button"
                class="box"
                style={rectStyle(spot)}
                data-side-bet={kind}
                data-for-box={box}
                aria-label={label({ box, kind })}
                aria-keyshortcuts={slip.at(-1)?.box === box ? SIDE_BET_KEYS[kind] : undefined}
                disabled={!betting}
                onClick={(click) => game.placeChip({ box, kind }, beginningOf(click))}
              />
            )
          );
        })}
      </Fragment>
    );
  });
  const zone = (rect: Rect, box: number): VNode => (
    <div class="zone" style={rectStyle(rect)} onClick={() => game.toggleEnlarged(box)} />
  );
  // An enlarged box's cards may lie anywhere, so a tap anywhere takes them back.
  const zones =
    enlarged === null
      ? layout.boxes.map((place, box) => canEnlarge(state, box) && zone(place.zone, box))
      : [zone(layout.controls.table, enlarged)];
  return (
    <>
      {zones}
      {boxes.reverse()}
    </>
  );
}
