import type { Sprite } from 'pixi.js';
import type { Point, Pose } from '../layout/geometry.ts';
import { LAYERS, type Art, type Piece } from './pieces.ts';
import type { Placed, Sprites } from './sprites.ts';
import type { Textures } from './textures.ts';

type Kind = Art['kind'];

/** In seconds at normal speed, from the start of the cue. */
export interface Timing {
  readonly at?: number;
  readonly duration: number;
}

/** The ways in which pieces move from the table as it is to the table as it will be. */
export class Moves {
  readonly timeline: gsap.core.Timeline;
  readonly #sprites: Sprites;
  readonly #textures: Textures;
  readonly #before: ReadonlyMap<string, Placed>;
  readonly #after: ReadonlyMap<string, Piece>;

  constructor(timeline: gsap.core.Timeline, sprites: Sprites, textures: Textures, after: readonly Piece[]) {
    this.timeline = timeline;
    this.#sprites = sprites;
    this.#textures = textures;
    this.#before = new Map(sprites.placed);
    this.#after = new Map(after.map((piece) => [piece.key, piece]));
  }

  entering(...kinds: Kind[]): Piece[] {
    return [...this.#after.values()].filter(
      ({ key, art }) => kinds.includes(art.kind) && !this.#before.has(key),
    );
  }

  leaving(...kinds: Kind[]): Placed[] {
    return [...this.#before.values()].filter(
      ({ piece }) => kinds.includes(piece.art.kind) && !this.#after.has(piece.key),
    );
  }

  before(key: string): Placed | undefined {
    return this.#before.get(key);
  }

  after(key: string): Piece | undefined {
    return this.#after.get(key);
  }

  /** A piece that is put on the table unseen. One that is not in the next view goes when the cue ends. */
  hidden(piece: Piece): Sprite {
    const sprite = this.#sprites.put(piece);
    sprite.alpha = 0;
    return sprite;
  }

  /** Calls `pose` with the progress from 0 to 1. One tween moves all of a sprite's properties together. */
  over({ at = 0, duration }: Timing, ease: string, pose: (progress: number) => void): void {
    const state = { progress: 0 };
    this.timeline.to(state, { progress: 1, duration, ease, onUpdate: () => pose(state.progress) }, at);
  }

  /** Whatever stays on the table slides to its next place and size. The path of a card and its light bends by `bow`. */
  slide(timing: Timing, bow = 0): void {
    for (const [key, { piece: from, sprite }] of this.#before) {
      const to = this.#after.get(key);
      if (!to || (from.x === to.x && from.y === to.y && from.art.size === to.art.size)) continue;
      this.over(timing, 'power2.inOut', (progress) => {
        travel(sprite, from, to, progress, to.art.kind === 'card' || to.art.kind === 'halo' ? bow : 0);
        sprite.scale.set(mix(1, to.art.size / from.art.size, progress));
      });
    }
  }

  fadeIn(pieces: readonly Piece[], timing: Timing): void {
    for (const sprite of pieces.map((piece) => this.hidden(piece))) {
      this.over(timing, 'power1.out', (progress) => (sprite.alpha = progress));
    }
  }

  fadeOut(placed: readonly Placed[], timing: Timing): void {
    for (const { sprite } of placed)
      this.over(timing, 'power1.out', (progress) => (sprite.alpha = 1 - progress));
  }

  /** New and changed tags take their words at `timing.at`, and never sooner. */
  retag(timing: Timing, only: (tag: Piece) => boolean = () => true): void {
    for (const tag of this.#after.values()) {
      const old = this.#before.get(tag.key);
      if (tag.art.kind !== 'tag' || !only(tag)) continue;
      if (JSON.stringify(old?.piece.art) === JSON.stringify(tag.art)) continue;
      const sprite = old?.sprite ?? this.hidden(tag);
      this.over(timing, 'back.out(2.5)', (progress) => {
        sprite.texture = this.#textures.get(tag.art);
        sprite.alpha = 1;
        sprite.scale.set(mix(0.8, 1, progress));
      });
    }
  }

  /** Chips go through the air from `from` to their place. */
  flyIn(piece: Piece, from: Point, timing: Timing): void {
    const sprite = this.hidden({ ...piece, layer: LAYERS.air });
    this.over(timing, 'power2.out', (progress) => {
      travel(sprite, { ...from, rotation: 0 }, piece, progress, 0.12);
      sprite.scale.set(1 + 0.2 * Math.sin(Math.PI * progress));
      sprite.alpha = Math.min(1, progress * 5);
    });
  }

  flyOut({ piece, sprite }: Placed, to: Point & Partial<Pose>, timing: Timing): void {
    this.over(timing, 'power2.in', (progress) => {
      sprite.zIndex = LAYERS.air + piece.layer;
      travel(sprite, piece, { rotation: piece.rotation, ...to }, progress);
      sprite.alpha = Math.min(1, (1 - progress) * 4);
    });
  }

  /** A card leaves the shoe on a curve, and turns over on the way unless it is to lie face down. */
  deal(card: Piece, shoe: Pose & { card: number }, timing: Timing): void {
    const sprite = this.hidden({ ...card, layer: LAYERS.air });
    const turn = this.#turner(sprite, card.art);
    this.over(timing, 'power1.out', (progress) => {
      travel(sprite, shoe, card, progress, 0.16);
      sprite.alpha = 1;
      const size = mix(shoe.card / card.art.size, 1, progress) + 0.1 * Math.sin(Math.PI * progress);
      turn(card.art.kind === 'card' ? Math.max(0, (progress - 0.45) / 0.55) : 0, size);
      if (progress === 1) sprite.zIndex = card.layer;
    });
  }

  turnOver({ sprite, piece }: Placed, face: Art, timing: Timing): void {
    const turn = this.#turner(sprite, face);
    this.over(timing, 'power1.inOut', (progress) => {
      const lift = Math.sin(Math.PI * progress);
      sprite.x = piece.x + lift * face.size * 0.2;
      turn(progress, 1 + 0.1 * lift);
    });
  }

  /** Shows each art in turn, and then each again on the way back. */
  flick(sprite: Sprite, frames: readonly Art[], timing: Timing): void {
    this.over(timing, 'none', (progress) => {
      const there = Math.min(1, 1.5 * Math.sin(Math.PI * progress));
      const frame = frames[Math.round(there * (frames.length - 1))];
      if (frame) sprite.texture = this.#textures.get(frame);
    });
  }

  pause(seconds: number): void {
    this.timeline.to({}, { duration: seconds });
  }

  #turner(sprite: Sprite, face: Art): (turned: number, size: number) => void {
    const back = this.#textures.get({ kind: 'back', lifted: 0, size: face.size });
    const front = this.#textures.get(face);
    return (turned, size) => {
      sprite.texture = turned > 0.5 ? front : back;
      sprite.scale.set(size * Math.abs(Math.cos(Math.PI * turned)), size);
    };
  }
}

export function mix(from: number, to: number, progress: number): number {
  return from + (to - from) * progress;
}

/** `bow` is how far the path swings aside, as a share of its length. */
export function travel(sprite: Sprite, from: Pose, to: Pose, progress: number, bow = 0): void {
  const aside = 4 * progress * (1 - progress) * bow;
  sprite.position.set(
    mix(from.x, to.x, progress) - (to.y - from.y) * aside,
    mix(from.y, to.y, progress) + (to.x - from.x) * aside * 0.5,
  );
  sprite.rotation = mix(from.rotation, to.rotation, progress);
}
