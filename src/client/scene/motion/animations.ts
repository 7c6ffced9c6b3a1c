// This folder and GSAP are one download, which is fetched once the table is playable.
import { gsap } from 'gsap/gsap-core';
import type { TableEvent, TableView } from '../../game/presenter.ts';
import type { SceneContext } from '../context.ts';
import type { PlacedNode, Placement, Sprites } from '../sprites.ts';
import { Animator } from './animator.ts';
import { BETWEEN_ROUNDS } from './between-rounds.ts';
import type { Choreography } from './moves.ts';
import { IN_ROUND, keyAfterSplit } from './round.ts';

/** `enlarged`: a tap has enlarged a box's hands, or put them back. */
export type SceneEvent = TableEvent | { readonly type: 'enlarged' };

interface Transition extends SceneContext {
  readonly sprites: Sprites;
  readonly view: TableView;
  readonly before: readonly PlacedNode[];
  readonly after: readonly PlacedNode[];
}

/** Times are in seconds at normal speed, from its start. */
interface Animation {
  readonly seconds: number;
  readonly soundAt: number;
  /** To be shown before the first `seek`. */
  readonly start: readonly Placement[];
  seek(seconds: number): void;
}

const CHOREOGRAPHY: Choreography<SceneEvent> = { ...BETWEEN_ROUNDS, ...IN_ROUND };

// The scene asks for the frames and moves the timelines, so GSAP's own ticker is never wanted.
gsap.ticker.sleep();

/** What an event looks like, ready to be drawn. It leaves the table as it is. */
export function animate({ sprites, before, after, ...context }: Transition, event: SceneEvent): Animation {
  const { round } = context.view;
  const from =
    event.type === 'split' && round
      ? before.map(({ node }) => sprites.place({ ...node, key: keyAfterSplit(node.key, round, event.hand) }))
      : before;
  const timeline = gsap.timeline({ paused: true, defaults: { lazy: false } });
  const animator = new Animator(timeline, sprites, from, after);
  CHOREOGRAPHY[event.type]({ ...context, animator }, event as never);
  const seconds = timeline.duration();
  // A tween is initialised when it is first reached, so each is reached now, with its callback off.
  timeline.render(seconds, true).render(0, true);
  gsap.globalTimeline.remove(timeline);
  gsap.ticker.sleep();
  return {
    seconds,
    soundAt: animator.soundAt,
    start: animator.start,
    seek: (time) => void timeline.render(time),
  };
}
