import { Fragment, type VNode } from 'preact';
import { SIDE_BET_KINDS, type SideBetKind } from '../../engine/side-bets.ts';
import { stakesOf, totalStaked } from '../../engine/stakes.ts';
import { stakeOn, type Spot } from '../game/betting.ts';
import { canEnlarge, phaseOf, roundOnShow, shownTableOf } from '../game/state.ts';
import { spotName } from '../i18n/phrases.ts';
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
  const phase = phaseOf(state);
  function label(spot: Spot): string {
    const staked = round
      ? totalStaked(stakesOf(round).filter(({ box, kind }) => box === spot.box && kind === spot.kind))
      : stakeOn(slip, spot);
    return t('controls.box', { box: spotName(translator, rules, spot), amount: shortMoney(staked) });
  }

  const boxes = layout.boxes.map(({ target, sideTargets }, box) => {
    const main = { box, kind: 'main' } as const;
    return (
      <Fragment key={box}>
        <button
          type="button"
          class={round || Object.keys(sideTargets).length > 0 ? 'box' : 'box roomy'}
          style={rectStyle(target)}
          data-box={box}
          aria-label={
            phase === 'settled'
              ? t('controls.nextBet', { box: spotName(translator, rules, main) })
              : label(main)
          }
          aria-keyshortcuts={`${layout.boxes.length - box}`}
          disabled={phase !== 'betting' && phase !== 'settled'}
          onClick={(click) => game.placeChip(main, beginningOf(click))}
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
                disabled={phase !== 'betting'}
                onClick={(click) => game.placeChip({ box, kind }, beginningOf(click))}
              />
            )
          );
        })}
      </Fragment>
    );
  });
  const zones = layout.boxes.map(
    ({ zone }, box) =>
      canEnlarge(state, box) &&
      (enlarged ?? box) === box && (
        <button
          key={box}
          type="button"
          class="zone"
          // An enlarged box's cards may lie anywhere, so a tap anywhere takes them back.
          style={rectStyle(enlarged === null ? zone : layout.controls.table)}
          data-enlarge={box}
          aria-label={t('controls.enlarge', { box: spotName(translator, rules, { box, kind: 'main' }) })}
          aria-pressed={enlarged === box}
          aria-keyshortcuts={`Shift+${layout.boxes.length - box}`}
          onClick={() => game.toggleEnlarged(box)}
        />
      ),
  );
  return (
    <>
      {zones.reverse()}
      {boxes.reverse()}
    </>
  );
}
