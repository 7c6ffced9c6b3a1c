import type { Sprite } from 'pixi.js';
import { CARD_HEIGHT } from '../../layout/card-fan.ts';
import { centreOf, rectBetween, toRadians, type Point, type Rect } from '../../layout/geometry.ts';
import { FORESHORTENING } from '../../layout/sizes.ts';
import type { Picture } from '../art/canvas.ts';
import { LAYERS, type SceneNode } from '../nodes.ts';
import { lerp, type Animator } from './animator.ts';
import {
  glowPicture,
  leafPicture,
  ripplePicture,
  shadePicture,
  sheenPicture,
  starPicture,
  sunburstPicture,
} from './flourish-art.ts';
import type { AnimationContext } from './moves.ts';

const SHEEN_FRAMES = 12;
const LAUREL_PAIRS = 10;

/** Each ornament's picture, and the width at which it is painted, as a share of a card's. */
const ORNAMENTS = {
  shade: [shadePicture, 0.1],
  glow: [glowPicture, 1],
  star: [starPicture, 0.7],
  leaf: [leafPicture, 0.9],
  ripple: [ripplePicture, 3.5],
  sunburst: [sunburstPicture, 4],
} satisfies Record<string, [(size: number) => Picture, number]>;

/** Rises over the first part of `progress`, holds at 1, and falls over the last. */
function swell(progress: number, rise = 0.2, fall = 0.25): number {
  const level = Math.min(1, progress / rise, (1 - progress) / fall);
  return level * level * (3 - 2 * level);
}

/** The effects that flourishes are made of. Each leaves the table as it found it. */
export class LightEffects {
  readonly animator: Animator;
  readonly height: number;
  readonly #context: AnimationContext;
  readonly #name: string;
  #ornaments = 0;

  constructor(context: AnimationContext, name: string) {
    this.animator = context.animator;
    this.height = context.layout.controls.table.height;
    this.#context = context;
    this.#name = name;
  }

  find(keys: readonly string[]): SceneNode[] {
    return keys.flatMap((key) => this.animator.after.get(key) ?? []);
  }

  cardsOf(handId: string): SceneNode[] {
    return [...this.animator.after.values()].filter(({ key }) => key.startsWith(`card ${handId} `));
  }

  /** Around the cards, or around the total of a hand that shows none. */
  boundsOf(cards: readonly SceneNode[], handId: string): Rect {
    const pieces = cards.length > 0 ? cards : this.find([`total ${handId}`]);
    const xs = pieces.flatMap(({ x, art }) => [x - art.size / 2, x + art.size / 2]);
    const ys = pieces.flatMap(({ y, art }) => [-1, 1].map((side) => y + (side * art.size * CARD_HEIGHT) / 2));
    return rectBetween(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
  }

  /** The felt darkens, and its printed rules all but go, so that no ornament has text running through it. */
  lowerLights(by: number, at: number, duration: number): void {
    const { width, height } = this.#context.layout;
    const { sprite, unit } = this.#add('shade', { x: width / 2, y: height / 2 }, LAYERS.glow + 1);
    const print = this.animator.after.has('felt-text') && this.animator.before.get('felt-text')?.sprite;
    this.animator.tween({ at, duration }, 'none', (progress) => {
      sprite.scale.set(unit * width * 1.4, unit * height * 1.4);
      sprite.alpha = by * swell(progress);
      if (print) print.alpha = 1 - 0.88 * swell(progress);
    });
  }

  glow(bounds: Rect, at: number, duration: number): void {
    const { sprite, unit } = this.#add('glow', centreOf(bounds), LAYERS.glow + 3);
    const margin = Math.min(bounds.width, bounds.height) * 1.3;
    this.animator.tween({ at, duration }, 'none', (progress) => {
      sprite.scale.set(unit * (bounds.width + margin), unit * (bounds.height + margin));
      sprite.alpha = swell(progress, 0.25, 0.35);
    });
  }

  sunburst(bounds: Rect, at: number, duration: number): void {
    const size = Math.max(bounds.height * 3.4, this.#context.layout.card * 4.5);
    for (const turn of [1, -1]) {
      const { sprite, unit } = this.#add('sunburst', centreOf(bounds), LAYERS.glow + 2);
      this.animator.tween({ at, duration }, 'none', (progress) => {
        sprite.scale.set(unit * size * (turn > 0 ? 1 : 0.72) * (1 - (1 - progress) ** 5));
        sprite.rotation = turn * progress * 0.3;
        sprite.alpha = (turn > 0 ? 0.85 : 0.35) * swell(progress, 0.1, 0.3);
      });
    }
  }

  /** Two branches, which grow from under the cards and up their sides. */
  laurel(bounds: Rect, at: number, duration: number): void {
    const centre = centreOf(bounds);
    const leafSize = Math.min(bounds.height, bounds.width) * 0.62;
    const [radiusX, radiusY] = [bounds.width * 0.55 + leafSize * 0.3, bounds.height * 0.58 + leafSize * 0.24];
    const leaves = [-1, 1].flatMap((side) =>
      Array.from({ length: LAUREL_PAIRS * 2 - 1 }, (_, index) => {
        const along = Math.floor(index / 2) / (LAUREL_PAIRS - 1);
        const angle = toRadians(lerp(38, 163, along));
        const place = {
          x: centre.x + side * radiusX * Math.sin(angle),
          y: centre.y + radiusY * Math.cos(angle),
        };
        // The last leaf is the branch's tip, and the others lean out and in by turns.
        const lean = along === 1 ? 0 : index % 2 === 0 ? 0.6 : -0.45;
        const heading = Math.atan2(radiusX * Math.cos(angle), radiusY * Math.sin(angle));
        const { sprite, unit } = this.#add('leaf', place, LAYERS.glow + 20 - along);
        return { sprite, along, side, heading, lean, scale: unit * leafSize * lerp(1, 0.8, along) };
      }),
    );
    this.animator.tween({ at, duration }, 'none', (progress) => {
      for (const { sprite, along, side, heading, lean, scale } of leaves) {
        const open = 1 - (1 - Math.min(1, Math.max(0, (progress - along * 0.28) / 0.18))) ** 3;
        sprite.scale.set(side * scale * open, scale * open);
        sprite.rotation = side * (heading + lean * open);
        sprite.alpha = swell(progress, 0.02, 0.2);
      }
    });
  }

  /** A card rises a little, light runs across it, and its corner glints. */
  gild(card: SceneNode, at: number, duration: number): void {
    const { animator } = this;
    const { textures } = animator;
    const { size } = card.art;
    const painted = 40;
    const frames = Array.from({ length: SHEEN_FRAMES }, (_, frame) =>
      textures.getPicture(`sheen ${frame}`, () => sheenPicture(painted, frame / (SHEEN_FRAMES - 1))),
    );
    const [first] = frames;
    const sprite = animator.spriteOf(card.key);
    if (!first || !sprite) return;
    const [texture, scale] = [textures.get(card.art), textures.scaleOf(card.art)];
    const sheen = animator.addOrnament(this.#nextKey(), first, card, card.layer + 0.5);
    animator.tween({ at, duration }, 'none', (progress) => {
      const lift = 1 + 0.07 * swell(progress, 0.15);
      const across = (progress * duration - 0.08) / 0.45;
      sprite.texture = texture;
      sprite.scale.set(scale * lift);
      sheen.texture = frames[Math.round(across * (SHEEN_FRAMES - 1))] ?? sheen.texture;
      sheen.scale.set((size / painted) * lift);
      sheen.rotation = card.rotation;
      sheen.alpha = Number(across > 0 && across < 1);
    });
    this.#glint({ x: card.x + size * 0.5, y: card.y - size * 0.7 }, size * 0.7, at + 0.35);
  }

  /** The cards fall apart from their middle, and are squared again. */
  topple(cards: readonly SceneNode[], at: number, duration: number): void {
    cards.forEach((card, index) => {
      const sprite = this.animator.spriteOf(card.key);
      if (!sprite) return;
      const side = (2 * index) / (cards.length - 1) - 1;
      const { size } = card.art;
      this.animator.tween({ at, duration }, 'none', (progress) => {
        const fall = swell(progress, 0.12, 0.3);
        sprite.position.set(
          card.x + side * size * 0.16 * fall,
          card.y + (side * side - 0.6) * size * 0.12 * fall,
        );
        sprite.rotation = card.rotation + (side * 0.24 + (index % 2 === 0 ? 0.05 : -0.08)) * fall;
      });
    });
  }

  /** A ring that spreads over the felt until it is `size` wide. */
  ripple(from: Point, size: number, at: number, duration: number): void {
    const { sprite, unit } = this.#add('ripple', from, LAYERS.glow + 2);
    this.animator.tween({ at, duration }, 'power1.out', (progress) => {
      const scale = unit * size * lerp(0.15, 1, progress);
      sprite.scale.set(scale, scale * FORESHORTENING);
      sprite.alpha = swell(progress, 0.1, 0.55);
    });
  }

  /** Winnings land with a ripple and a glint. */
  greet({ x, y, art: { size } }: SceneNode, at: number): void {
    this.ripple({ x, y }, size * 3.2, at, 0.55);
    this.#glint({ x: x + size * 0.36, y: y - size * 0.4 }, size * 0.9, at + 0.08);
  }

  #glint(place: Point, size: number, at: number): void {
    const { sprite, unit } = this.#add('star', place, LAYERS.labels - 1);
    this.animator.tween({ at, duration: 0.42 }, 'none', (progress) => {
      sprite.scale.set(unit * size * Math.sin(Math.PI * progress));
      sprite.rotation = (progress - 0.5) * 0.9;
      sprite.alpha = 1;
    });
  }

  /** At a scale of `unit`, the ornament is one pixel wide. */
  #add(kind: keyof typeof ORNAMENTS, place: Point, layer: number): { sprite: Sprite; unit: number } {
    const [picture, share] = ORNAMENTS[kind];
    const size = Math.ceil(this.#context.layout.card * share);
    const texture = this.animator.textures.getPicture(kind, () => picture(size));
    return { sprite: this.animator.addOrnament(this.#nextKey(), texture, place, layer), unit: 1 / size };
  }

  #nextKey(): string {
    return `flourish ${this.#name} ${this.#ornaments++}`;
  }
}
