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

  /** Stacks that stay, with other chips in them. */
  changedStacks(): SceneNode[] {
    return [...this.after.values()].filter(({ key, art }) => {
      const old = this.before.get(key)?.node.art;
      return art.kind === 'stack' && old?.kind === 'stack' && !isSameButForSize(old, art);
    });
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

  setScale(sprite: Sprite, art: Art, scale: number): void {
    sprite.scale.set(this.#sprites.textures.scaleOf(art) * scale);
  }

  /** A sprite becomes another art at one moment. */
  swap(sprite: Sprite, art: Art, at: number): void {
    this.tween({ at, duration: 0.01 }, 'none', () => this.#sprites.setArt(sprite, art));
  }

  /** Calls `update` with the progress from 0 to 1. One tween moves all of a sprite's properties together. */
  tween({ at = 0, duration }: Timing, ease: string, update: (progress: number) => void): void {
    const state = { progress: 0 };
    this.timeline.to(state, { progress: 1, duration, ease, onUpdate: () => update(state.progress) }, at);
  }

  /** Whatever stays on the table slides to its next place and size. The path of a card and its light bends by `curve`. */
  slide(timing: Timing, curve = 0, only: (node: SceneNode) => boolean = () => true): void {
    for (const [key, { node: from, sprite }] of this.before) {
      const to = this.after.get(key);
      if (!to || !only(to) || (from.x === to.x && from.y === to.y && from.art.size === to.art.size)) continue;
      const { kind } = to.art;
      // A card that grows takes its larger texture from the start, and so stays sharp on the way.
      const art =
        kind === 'card' && from.art.kind === kind && to.art.size > from.art.size ? to.art : from.art;
      if (art !== from.art) this.#sprites.setArt(sprite, art, from.art.size / art.size);
      const scale = this.#sprites.textures.scaleOf(art) / art.size;
      const { texture } = sprite;
      this.tween(timing, 'power2.inOut', (progress) => {
        moveBetween(sprite, from, to, progress, kind === 'card' || kind === 'halo' ? curve : 0);
        // A label that has taken its new text is scaled by `updateLabels`.
        if (sprite.texture === texture) sprite.scale.set(scale * lerp(from.art.size, to.art.size, progress));
      });
    }
  }

  /** Pieces that have no room any more fade out as they slide to `place`, and new ones come from there. */
  fold(
    timing: Timing,
    pieces: readonly (PlacedNode | SceneNode)[],
    place: (key: string) => Pose | undefined,
  ): void {
    for (const piece of pieces) {
      const leaving = 'sprite' in piece;
      const { node, sprite } = leaving ? piece : { node: piece, sprite: this.addHidden(piece) };
      const folded = place(node.key) ?? node;
      const scale = sprite.scale.x;
      this.tween(timing, 'power2.inOut', (progress) => {
        const open = leaving ? 1 - progress : progress;
        moveBetween(sprite, folded, node, open);
        sprite.scale.set(scale * lerp(0.3, 1, open));
        sprite.alpha = Math.min(1, open * 2);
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
      if (old && isSameButForSize(old.node.art, label.art)) continue;
      const sprite = old?.sprite ?? this.addHidden(label);
      const texture = this.#sprites.textures.get(label.art);
      this.tween(timing, 'back.out(2.5)', (progress) => {
        sprite.texture = texture;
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

  flip(sprite: Sprite, face: SceneNode, timing: Timing): void {
    const turn = this.#flipper(sprite, face.art);
    this.tween(timing, 'power1.inOut', (progress) => {
      const lift = Math.sin(Math.PI * progress);
      sprite.x = face.x + lift * face.art.size * 0.2;
      turn(progress, 1 + 0.1 * lift);
    });
  }

  /** Shows each art in turn, and then each again on the way back. */
  playFramesAndBack(sprite: Sprite, frames: readonly Art[], timing: Timing): void {
    this.tween(timing, 'none', (progress) => {
      const there = Math.min(1, 1.5 * Math.sin(Math.PI * progress));
      const frame = frames[Math.round(there * (frames.length - 1))];
      if (frame) this.#sprites.setArt(sprite, frame);
    });
  }

  pause(seconds: number): void {
    this.timeline.to({}, { duration: seconds });
  }

  #flipper(sprite: Sprite, face: Art): (turned: number, size: number) => void {
    const { textures } = this.#sprites;
    const back = textures.get({ kind: 'back', lifted: 0, size: face.size });
    const front = textures.get(face);
    const scale = textures.scaleOf(face);
    return (turned, size) => {
      sprite.texture = turned > 0.5 ? front : back;
      sprite.scale.set(scale * size * Math.abs(Math.cos(Math.PI * turned)), scale * size);
    };
  }
}

function isSameButForSize(one: Art, other: Art): boolean {
  const [a, b] = [one, other].map((art) => JSON.stringify({ ...art, size: 0, maxWidth: 0 }));
  return a === b;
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
