import type { Sprite, Texture } from 'pixi.js';
import type { Point, Pose } from '../../layout/geometry.ts';
import { LAYERS, type Art, type SceneNode } from '../nodes.ts';
import type { PlacedNode, Placement, Sprites } from '../sprites.ts';
import type { Textures } from '../textures.ts';

type Kind = Art['kind'];

/** In seconds at normal speed, from the start of the event. */
export interface Timing {
  readonly at?: number;
  readonly duration: number;
}

/** Where chips come from or go to. They are `scale` times their size there. */
export interface ChipSource extends Point {
  readonly scale?: number;
}

/** The top card of the shoe or the discard holder, which is `card` wide. */
type CardHolder = Pose & { readonly card: number };

/**
 * Adds tweens to one timeline, which take the sprites from the table as it is to the table as it will be.
 * It runs while earlier events have yet to be shown, so only a tween may touch a sprite, and a tween may only
 * set what was worked out beforehand.
 */
export class Animator {
  readonly before: ReadonlyMap<string, PlacedNode>;
  readonly after: ReadonlyMap<string, SceneNode>;
  readonly textures: Textures;
  /** When the event's sound is heard. */
  soundAt = 0;
  readonly #timeline: gsap.core.Timeline;
  readonly #sprites: Sprites;
  readonly #start: Map<string, Placement>;
  readonly #updatedLabels = new Set<string>();

  constructor(
    timeline: gsap.core.Timeline,
    sprites: Sprites,
    before: readonly PlacedNode[],
    after: readonly PlacedNode[],
  ) {
    this.#timeline = timeline;
    this.#sprites = sprites;
    this.textures = sprites.textures;
    this.before = new Map(before.map((placed) => [placed.node.key, placed]));
    this.after = new Map(after.map(({ node }) => [node.key, node]));
    this.#start = new Map(this.before);
  }

  /** Every sprite that takes part, as it is before any tween has begun. */
  get start(): Placement[] {
    return [...this.#start.values()];
  }

  /** When all that has been added so far is over. */
  get end(): number {
    return this.#timeline.duration();
  }

  /** Nothing for a node that is neither on the table nor added to it. */
  spriteOf(key: string): Sprite | undefined {
    return this.#start.get(key)?.sprite;
  }

  /** Whether a piece that stays will look different, in more than its size. */
  hasChanged({ key, art }: SceneNode): boolean {
    const old = this.before.get(key)?.node.art;
    return old !== undefined && !isSameButForSize(old, art);
  }

  /** Stacks that stay, with other chips in them. */
  changedStacks(): SceneNode[] {
    return [...this.after.values()].filter((node) => node.art.kind === 'stack' && this.hasChanged(node));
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
  addHidden(node: SceneNode): PlacedNode {
    const placed = { ...this.#sprites.place(node), alpha: 0 };
    this.#start.set(node.key, placed);
    return placed;
  }

  /** The same for a picture that is no node of any view. */
  addOrnament(key: string, texture: Texture, { x, y }: Point, layer: number): Sprite {
    const sprite = this.#sprites.spriteFor(key, texture, layer);
    this.#start.set(key, { sprite, texture, x, y, rotation: 0, scale: 0, alpha: 0, layer });
    return sprite;
  }

  /** Calls `update` with the progress from 0 to 1. One tween moves all of a sprite's properties together. */
  tween({ at = 0, duration }: Timing, ease: string, update: (progress: number) => void): void {
    const state = { progress: 0 };
    this.#timeline.to(state, { progress: 1, duration, ease, onUpdate: () => update(state.progress) }, at);
  }

  pause(seconds: number): void {
    this.#timeline.to({}, { duration: seconds });
  }

  /** Whatever stays on the table slides to its next place and size. The path of a card and its light bends by `curve`. */
  slide(timing: Timing, curve = 0, only: (node: SceneNode) => boolean = () => true): void {
    for (const [key, placed] of this.before) {
      const { node: from, sprite } = placed;
      const to = this.after.get(key);
      if (!to || !only(to) || (from.x === to.x && from.y === to.y && from.art.size === to.art.size)) continue;
      const { kind } = to.art;
      // A card that grows takes its larger texture from the start, and so stays sharp on the way.
      const art =
        kind === 'card' && from.art.kind === kind && to.art.size > from.art.size ? to.art : from.art;
      const texture = this.textures.get(art);
      const scale = this.textures.scaleOf(art) / art.size;
      this.#start.set(key, { ...placed, texture, scale: scale * from.art.size });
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
      const { node, sprite, scale } = leaving ? piece : this.addHidden(piece);
      const folded = place(node.key) ?? node;
      this.tween(timing, 'power2.inOut', (progress) => {
        const open = leaving ? 1 - progress : progress;
        moveBetween(sprite, folded, node, open);
        sprite.scale.set(scale * lerp(0.3, 1, open));
        sprite.alpha = Math.min(1, open * 2);
      });
    }
  }

  fadeIn(nodes: readonly SceneNode[], timing: Timing): void {
    this.#fade(
      nodes.map((node) => this.addHidden(node)),
      timing,
      1,
    );
  }

  fadeOut(placed: readonly PlacedNode[], timing: Timing): void {
    this.#fade(placed, timing, 0);
  }

  /** A piece becomes its next art at one moment. */
  swap({ sprite }: PlacedNode, art: Art, at: number): void {
    const [texture, scale] = [this.textures.get(art), this.textures.scaleOf(art)];
    this.tween({ at, duration: 0.01 }, 'none', () => {
      sprite.texture = texture;
      sprite.scale.set(scale);
    });
  }

  /** New and changed labels take their text at `timing.at`, and never sooner. The first call that picks a label times it. */
  updateLabels(timing: Timing, only: (label: SceneNode) => boolean = () => true): void {
    for (const label of this.after.values()) {
      const old = this.before.get(label.key);
      if (label.art.kind !== 'label' || this.#updatedLabels.has(label.key) || !only(label)) continue;
      if (old && !this.hasChanged(label)) continue;
      this.#updatedLabels.add(label.key);
      const { sprite } = old ?? this.addHidden(label);
      const texture = this.textures.get(label.art);
      this.tween(timing, 'back.out(2.5)', (progress) => {
        sprite.texture = texture;
        sprite.alpha = 1;
        sprite.scale.set(lerp(0.8, 1, progress));
      });
    }
  }

  /** Chips go through the air from `from` to their place. */
  flyIn(node: SceneNode, from: ChipSource, timing: Timing): void {
    const { sprite } = this.addHidden({ ...node, layer: LAYERS.air });
    const origin = { ...from, rotation: 0 };
    this.tween(timing, 'power2.out', (progress) => {
      moveBetween(sprite, origin, node, progress, 0.12);
      sprite.scale.set(lerp(from.scale ?? 1, 1, progress) + 0.2 * Math.sin(Math.PI * progress));
      sprite.alpha = Math.min(1, progress * 5);
      if (progress === 1) sprite.zIndex = node.layer;
    });
  }

  flyOut({ node, sprite, scale }: PlacedNode, to: ChipSource, timing: Timing): void {
    const target = { ...to, rotation: node.rotation };
    this.tween(timing, 'power1.inOut', (progress) => {
      sprite.zIndex = LAYERS.air + node.layer;
      moveBetween(sprite, node, target, progress);
      sprite.scale.set(scale * lerp(1, to.scale ?? 1, progress));
      sprite.alpha = Math.min(1, (1 - progress) * 8);
    });
  }

  /** A card leaves the shoe on a curve, and turns over on the way unless it is to lie face down. */
  deal(card: SceneNode, shoe: CardHolder, timing: Timing): void {
    // Each side has a sprite, so that no texture changes in flight.
    const flying = { ...card, layer: LAYERS.air };
    const art: Art = { kind: 'back', lifted: 0, size: card.art.size };
    const back = this.addHidden({ ...flying, key: `back of ${card.key}`, art });
    const front = this.addHidden(flying);
    this.tween(timing, 'power1.out', (progress) => {
      const size = lerp(shoe.card / card.art.size, 1, progress) + 0.1 * Math.sin(Math.PI * progress);
      const turned = card.art.kind === 'card' ? Math.max(0, (progress - 0.45) / 0.55) : 1;
      const { sprite, scale } = turned > 0.5 ? front : back;
      back.sprite.alpha = Number(sprite === back.sprite);
      sprite.alpha = 1;
      moveBetween(sprite, shoe, card, progress, 0.16);
      sprite.scale.set(scale * size * Math.abs(Math.cos(Math.PI * turned)), scale * size);
      if (progress === 1) sprite.zIndex = card.layer;
    });
  }

  /** A card turns face down on its way to the discard holder. */
  discard({ node, sprite }: PlacedNode, holder: CardHolder, timing: Timing): void {
    const turn = this.#flipper(sprite, node.art);
    this.tween(timing, 'power1.inOut', (progress) => {
      sprite.zIndex = LAYERS.air + node.layer;
      moveBetween(sprite, node, holder, progress, -0.08);
      const turned = node.art.kind === 'card' ? Math.max(0, 1 - progress / 0.7) : 0;
      turn(turned, lerp(1, holder.card / node.art.size, progress));
      sprite.alpha = Math.min(1, (1 - progress) * 20);
    });
  }

  flip({ sprite }: PlacedNode, face: SceneNode, timing: Timing): void {
    const turn = this.#flipper(sprite, face.art);
    this.tween(timing, 'power1.inOut', (progress) => {
      const lift = Math.sin(Math.PI * progress);
      sprite.x = face.x + lift * face.art.size * 0.2;
      turn(progress, 1 + 0.1 * lift);
    });
  }

  /** Shows each art in turn, and then each again on the way back. They are all of one size. */
  playFramesAndBack({ sprite }: PlacedNode, frames: readonly Art[], timing: Timing): void {
    const textures = frames.map((art) => this.textures.get(art));
    this.tween(timing, 'none', (progress) => {
      const there = Math.min(1, 1.5 * Math.sin(Math.PI * progress));
      sprite.texture = textures[Math.round(there * (textures.length - 1))] ?? sprite.texture;
    });
  }

  #fade(placed: readonly PlacedNode[], timing: Timing, alpha: number): void {
    if (placed.length === 0) return;
    this.tween(timing, 'power1.out', (progress) => {
      for (const { sprite } of placed) sprite.alpha = lerp(1 - alpha, alpha, progress);
    });
  }

  #flipper(sprite: Sprite, face: Art): (turned: number, size: number) => void {
    const back = this.textures.get({ kind: 'back', lifted: 0, size: face.size });
    const front = this.textures.get(face);
    const scale = this.textures.scaleOf(face);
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
