// The moves that several events share: hands that make room, and chips that come and go with their amounts.
import type { TableView } from '../../game/presenter.ts';
import { centreOf, type Pose } from '../../layout/geometry.ts';
import type { SceneContext } from '../context.ts';
import type { SceneNode } from '../nodes.ts';
import type { Animator, ChipSource } from './animator.ts';

export const CHIP_FLIGHT_SECONDS = 0.28;
export const REARRANGE_SECONDS = 0.28;
/** The tray is further off than the player, and the eye should be able to follow a stake there. */
export const TRAY_FLIGHT_SECONDS = 0.36;

export interface AnimationContext extends SceneContext {
  readonly animator: Animator;
  readonly view: TableView;
}

/** For each type of event, what fills the animator's timeline. */
export type Choreography<Event extends { readonly type: string }> = {
  readonly [Type in Event['type']]: (
    context: AnimationContext,
    event: Extract<Event, { type: Type }>,
  ) => void;
};

interface RearrangeOptions {
  readonly at?: number;
  readonly duration?: number;
  readonly curve?: number;
  readonly only?: (piece: SceneNode) => boolean;
}

/** The hands take their next places and sizes. Where nothing changes, it takes no time. */
export function rearrange(
  animator: Animator,
  { at = 0, duration = REARRANGE_SECONDS, curve, only = () => true }: RearrangeOptions = {},
): void {
  const timing = { at, duration };
  animator.slide(timing, curve, only);
  const moved = animator.end >= at + duration;
  const tagOf = (key: string): Pose | undefined => animator.after.get(`total ${key.split(' ')[1]}`);
  animator.fold(timing, [...animator.leaving('card'), ...animator.entering('card').filter(only)], tagOf);
  fadeOutMarks(animator, at);
  // A light comes on once its card has all but arrived.
  const marks = animator.entering('halo', 'ring', 'vacancy', 'box', 'felt-text').filter(only);
  animator.fadeIn(marks, { at: at + (moved ? duration * 0.8 : 0), duration: 0.12 });
}

/** All that leaves the table, apart from cards and money. */
export function fadeOutMarks(animator: Animator, at: number): void {
  const marks = animator.leaving('halo', 'ring', 'vacancy', 'spot', 'box', 'felt-text', 'label');
  animator.fadeOut(
    marks.filter(({ node }) => !isAmount(node)),
    { at, duration: 0.12 },
  );
}

export function fadeOutAmounts(animator: Animator, at: number): void {
  animator.fadeOut(
    animator.leaving('label').filter(({ node }) => isAmount(node)),
    { at, duration: 0.1 },
  );
}

/** The player puts down new stacks, and chips on those that grow. */
export function stakeChips(context: AnimationContext, at = 0): void {
  const { animator } = context;
  bringChips(
    animator,
    playerPosition(context),
    { at, duration: CHIP_FLIGHT_SECONDS },
    animator.changedStacks(),
  );
}

/** The dealer pays from the tray: new stacks, and chips on the stacks in `growing`. */
export function payChips(context: AnimationContext, at: number, growing: readonly SceneNode[]): void {
  bringChips(context.animator, trayPosition(context), { at, duration: TRAY_FLIGHT_SECONDS }, growing);
}

function bringChips(
  animator: Animator,
  from: ChipSource,
  timing: { readonly at: number; readonly duration: number },
  growing: readonly SceneNode[],
): void {
  for (const stack of animator.entering('stack')) animator.flyIn(stack, from, timing);
  for (const stack of growing) {
    const old = animator.before.get(stack.key);
    animator.flyIn({ ...stack, key: `flying ${stack.key}` }, from, timing);
    if (old)
      animator.fadeOut([old], { at: timing.at + timing.duration * 0.8, duration: timing.duration * 0.2 });
  }
  animator.updateLabels({ at: timing.at + timing.duration * 0.7, duration: 0.12 }, isAmount);
}

/** The dealer takes the lost stakes to the tray, and each one's mark appears as it leaves. */
export function sweepToTray(context: AnimationContext, at: number): void {
  const { animator } = context;
  fadeOutAmounts(animator, at);
  for (const stack of animator.leaving('stack')) {
    const mark = animator.after.get(stack.node.key.replace(/^\w+/, 'amount'));
    // A bet that has won may give up its chips to make room for its name, and must not seem to be taken.
    if (mark && !isLostAmount(mark)) animator.fadeOut([stack], { at, duration: 0.12 });
    else animator.flyOut(stack, trayPosition(context), { at, duration: TRAY_FLIGHT_SECONDS });
  }
  animator.updateLabels({ at: at + 0.06, duration: 0.18 }, isLostAmount);
}

export function playerPosition({ layout }: AnimationContext): ChipSource {
  const { table, centre, sideways } = layout.controls;
  return sideways ? { x: centreOf(table).x, y: layout.height } : centreOf(centre);
}

export function trayPosition({ layout }: AnimationContext): ChipSource {
  return { ...centreOf(layout.tray), scale: 0.55 };
}

export function isAmount({ key }: SceneNode): boolean {
  return key.startsWith('amount');
}

function isLostAmount(label: SceneNode): boolean {
  return isAmount(label) && label.art.kind === 'label' && label.art.tone === 'lost';
}

export function isStack({ art }: SceneNode): boolean {
  return art.kind === 'stack';
}
