import { CanvasSource, Texture } from 'pixi.js';
import type { Card } from '../../engine/cards.ts';
import { paletteFor, type Palette } from '../brand/palette.ts';
import { newBrush, type Brush, type Picture } from './art/brush.ts';
import { backPicture, facePicture, haloPicture } from './art/cards.ts';
import { railChipPicture, stackPicture } from './art/chips.ts';
import { ringPicture, sparkPicture } from './art/lights.ts';
import { tagPicture } from './art/tags.ts';
import { CourtFigures } from './court-figures.ts';
import type { Art } from './pieces.ts';

/** Enough for a deck of cards and the common tags. Beyond it the least recently used go. */
const KEPT = 200;

/** Textures are painted on 2D canvases: unlike rendered ones, they outlive a lost WebGL context. */
export function paintTexture(
  width: number,
  height: number,
  resolution: number,
  paint: (brush: Brush) => void,
): Texture {
  const brush = newBrush(width, height);
  brush.scale(resolution, resolution);
  paint(brush);
  return new Texture({ source: new CanvasSource({ resource: brush.canvas, resolution }) });
}

/** One texture for each art, painted for the screen's own pixels when it is first needed. */
export class Textures {
  readonly #painted = new Map<string, { readonly art: Art; readonly texture: Texture }>();
  readonly #ruler = newBrush(1, 1);
  readonly #figures = new CourtFigures();
  #pixelRatio = 1;
  #largestCard = 100;
  #palette = paletteFor({});

  get(art: Art): Texture {
    const key = JSON.stringify(art);
    const entry = this.#painted.get(key) ?? { art, texture: this.#paint(art) };
    this.#painted.delete(key);
    this.#painted.set(key, entry);
    return entry.texture;
  }

  /** The nearest place at which a texture's pixels fall on the screen's. */
  snap(coordinate: number): number {
    return Math.round(coordinate * this.#pixelRatio) / this.#pixelRatio;
  }

  /** Forgets every texture. The sprites must be given new ones before the next frame. */
  restyle(pixelRatio: number, largestCard: number, palette: Palette): void {
    this.#palette = palette;
    this.#pixelRatio = pixelRatio;
    this.#largestCard = largestCard;
    this.#drop(() => true);
  }

  /** Call it right after drawing a view: all that the view uses is then among the most recent. */
  trim(): void {
    const excess = this.#painted.size - KEPT;
    if (excess > 0) this.#drop((_, age) => age < excess);
  }

  /** `whenStill` runs a change at a moment when no sprite is in flight, and redraws the view. */
  loadFigures(whenStill: (change: () => void) => void): Promise<void> {
    return this.#figures.load((card) => {
      this.#figure(card);
      const isStale = (art: Art): boolean => art.kind === 'card' && art.card === card;
      if ([...this.#painted.values()].some(({ art }) => isStale(art))) whenStill(() => this.#drop(isStale));
    });
  }

  #drop(unwanted: (art: Art, age: number) => boolean): void {
    [...this.#painted].forEach(([key, { art, texture }], age) => {
      if (!unwanted(art, age)) return;
      texture.destroy(true);
      this.#painted.delete(key);
    });
  }

  /** A small card lies tilted across the pixels, and stays crisp only if it has more than the screen. */
  #cardResolution(): number {
    return this.#pixelRatio * (this.#pixelRatio * this.#largestCard < 170 ? 2 : 1);
  }

  #figure(card: Card): HTMLCanvasElement | undefined {
    return this.#figures.get(card, this.#largestCard * this.#cardResolution());
  }

  #paint(art: Art): Texture {
    const picture = this.#picture(art);
    const resolution = art.kind === 'card' || art.kind === 'back' ? this.#cardResolution() : this.#pixelRatio;
    // An even size puts the middle, by which a sprite is placed, between pixels and not inside one.
    const even = (size: number): number => 2 * Math.ceil((size * resolution) / 2);
    const [width, height] = [even(picture.width), even(picture.height)];
    return paintTexture(width, height, resolution, (brush) => {
      brush.translate(width / resolution / 2, height / resolution / 2);
      picture.paint(brush);
    });
  }

  #picture(art: Art): Picture {
    switch (art.kind) {
      case 'card':
        return facePicture(art.card, art.size, this.#figure(art.card));
      case 'back':
        return backPicture(art.size, art.lifted, this.#palette);
      case 'stack':
        return stackPicture(art.chips, art.size);
      case 'rail-chip':
        return railChipPicture(art.chip, art.picked, art.size);
      case 'tag':
        return tagPicture(art, this.#ruler, this.#palette);
      case 'halo':
        return haloPicture(art.size);
      case 'ring':
        return ringPicture(art.size);
      case 'spark':
        return sparkPicture(art.size);
    }
  }
}
