import type { Sprite } from 'pixi.js';
import type { Point, Pose } from '../layout/geometry.ts';
import { LAYERS, type Art, type SceneNode } from './nodes.ts';
import type { PlacedNode, Sprites } from './sprites.ts';

type Kind = Art['kind'];

/** In seconds at normal speed, from the start of the event. */
interface Timing {
  readonly at?: number;
  readonly duration: number;
}

/** Adds tweens to one timeline, which take the sprites from the table as it is to the table as it will be. */
export class Animator {
  readonly timeline: gsap.core.Timeline;
  readonly before: ReadonlyMap<string, PlacedNode>;
  readonly after: ReadonlyMap<string, SceneNode>;
  readonly #sprites: Sprites;

  constructor(timeline: gsap.core.Timeline, sprites: Sprites, after: readonly SceneNode[]) {
    this.timeline = timeline;
    this.#sprites = sprites;
    this.before = new Map(sprites.placed);
    this.after = new Map(after.map((node) => [node.key, node]));
  }

  entering(...kinds: Kind[]): SceneNode[] {
    return [...this.after.values()].filter(
      ({ key, art }) => kinds.includes(art.kind) && !this.before.has(key),
    );
  }

  leaving(...kinds: Kind[]): PlacedNode[] {
    return [...this.before.values()].filter(
      ({ node }) => kinds.includes(node.art.kind) && !this.after.has(node.key),
    );
  }

  /** A node that is put on the table unseen. One that is not in the next view goes when the event ends. */
  addHidden(node: SceneNode): Sprite {
    const sprite = this.#sprites.put(node);
    sprite.alpha = 0;
    return sprite;
  }

  /** Calls `update` with the progress from 0 to 1. One tween moves all of a sprite's properties together. */
  tween({ at = 0, duration }: Timing, ease: string, update: (progress: number) => void): void {
    const state = { progress: 0 };
    this.timeline.to(state, { progress: 1, duration, ease, onUpdate: () => update(state.progress) }, at);
  }

  /** Whatever stays on the table slides to its next place and size. The path of a card and its light bends by `curve`. */
  slide(timing: Timing, curve = 0): void {
    for (const [key, { node: from, sprite }] of this.before) {
      const to = this.after.get(key);
      if (!to || (from.x === to.x && from.y === to.y && from.art.size === to.art.size)) continue;
      this.tween(timing, 'power2.inOut', (progress) => {
        moveBetween(sprite, from, to, progress, to.art.kind === 'card' || to.art.kind === 'halo' ? curve : 0);
        sprite.scale.set(lerp(1, to.art.size / from.art.size, progress));
      });
    }
  }

  fadeIn(nodes: readonly SceneNode[], timing: Timing): void {
    for (const sprite of nodes.map((node) => this.addHidden(node))) {
      this.tween(timing, 'power1.out', (progress) => (sprite.alpha = progress));
    }
  }

  fadeOut(placed: readonly PlacedNode[], timing: Timing): void {
    for (const { sprite } of placed)
      this.tween(timing, 'power1.out', (progress) => (sprite.alpha = 1 - progress));
  }

  /** New and changed labels take their text at `timing.at`, and never sooner. */
  updateLabels(timing: Timing, only: (label: SceneNode) => boolean = () => true): void {
    for (const label of this.after.values()) {
      const old = this.before.get(label.key);
      if (label.art.kind !== 'label' || !only(label)) continue;
      if (JSON.stringify(old?.node.art) === JSON.stringify(label.art)) continue;
      const sprite = old?.sprite ?? this.addHidden(label);
      this.tween(timing, 'back.out(2.5)', (progress) => {
        sprite.texture = this.#sprites.textures.get(label.art);
        sprite.alpha = 1;
        sprite.scale.set(lerp(0.8, 1, progress));
      });
    }
  }

  /** Chips go through the air from `from` to their place. */
  flyIn(node: SceneNode, from: Point, timing: Timing): void {
    const sprite = this.addHidden({ ...node, layer: LAYERS.air });
    this.tween(timing, 'power2.out', (progress) => {
      moveBetween(sprite, { ...from, rotation: 0 }, node, progress, 0.12);
      sprite.scale.set(1 + 0.2 * Math.sin(Math.PI * progress));
      sprite.alpha = Math.min(1, progress * 5);
    });
  }

  flyOut({ node, sprite }: PlacedNode, to: Point & Partial<Pose>, timing: Timing): void {
    this.tween(timing, 'power2.in', (progress) => {
      sprite.zIndex = LAYERS.air + node.layer;
      moveBetween(sprite, node, { rotation: node.rotation, ...to }, progress);
      sprite.alpha = Math.min(1, (1 - progress) * 4);
    });
  }

  /** A card leaves the shoe on a curve, and turns over on the way unless it is to lie face down. */
  deal(card: SceneNode, shoe: Pose & { card: number }, timing: Timing): void {
    const sprite = this.addHidden({ ...card, layer: LAYERS.air });
    const turn = this.#flipper(sprite, card.art);
    this.tween(timing, 'power1.out', (progress) => {
      moveBetween(sprite, shoe, card, progress, 0.16);
      sprite.alpha = 1;
      const size = lerp(shoe.card / card.art.size, 1, progress) + 0.1 * Math.sin(Math.PI * progress);
      turn(card.art.kind === 'card' ? Math.max(0, (progress - 0.45) / 0.55) : 0, size);
      if (progress === 1) sprite.zIndex = card.layer;
    });
  }

  flip({ sprite, node }: PlacedNode, face: Art, timing: Timing): void {
    const turn = this.#flipper(sprite, face);
    this.tween(timing, 'power1.inOut', (progress) => {
      const lift = Math.sin(Math.PI * progress);
      sprite.x = node.x + lift * face.size * 0.2;
      turn(progress, 1 + 0.1 * lift);
    });
  }

  /** Shows each art in turn, and then each again on the way back. */
  playFramesAndBack(sprite: Sprite, frames: readonly Art[], timing: Timing): void {
    this.tween(timing, 'none', (progress) => {
      const there = Math.min(1, 1.5 * Math.sin(Math.PI * progress));
      const frame = frames[Math.round(there * (frames.length - 1))];
      if (frame) sprite.texture = this.#sprites.textures.get(frame);
    });
  }

  pause(seconds: number): void {
    this.timeline.to({}, { duration: seconds });
  }

  #flipper(sprite: Sprite, face: Art): (turned: number, size: number) => void {
    const back = this.#sprites.textures.get({ kind: 'back', lifted: 0, size: face.size });
    const front = this.#sprites.textures.get(face);
    return (turned, size) => {
      sprite.texture = turned > 0.5 ? front : back;
      sprite.scale.set(size * Math.abs(Math.cos(Math.PI * turned)), size);
    };
  }
}

export function lerp(from: number, to: number, progress: number): number {
  return from + (to - from) * progress;
}

/** `curve` is how far the path swings aside, as a share of its length. */
export function moveBetween(sprite: Sprite, from: Pose, to: Pose, progress: number, curve = 0): void {
  const aside = 4 * progress * (1 - progress) * curve;
  sprite.position.set(
    lerp(from.x, to.x, progress) - (to.y - from.y) * aside,
    lerp(from.y, to.y, progress) + (to.x - from.x) * aside * 0.5,
  );
  sprite.rotation = lerp(from.rotation, to.rotation, progress);
}
