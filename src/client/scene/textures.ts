import { CanvasSource, Texture } from 'pixi.js';
import type { Card } from '../../engine/cards.ts';
import { createCanvas, freeCanvas, type Context2D, type Picture } from './art/canvas.ts';
import { backPicture, COURT_FIGURE, facePicture, haloPicture, vacancyPicture } from './art/cards.ts';
import { railChipPicture, stackPicture } from './art/chips.ts';
import { feltTextPicture } from './art/felt-text.ts';
import { boxPicture, ringPicture, spotPicture } from './art/marks.ts';
import { labelPicture } from './art/labels.ts';
import { loadImage, type SceneContext } from './context.ts';
import type { Art } from './nodes.ts';

/** Enough for a deck of cards in two sizes and the common labels. Beyond it the least recently used go. */
const MAX_TEXTURES = 240;

/** Cards take any size, and share a few textures, each half as wide as the one before. */
const SCALED: readonly Art['kind'][] = ['card', 'back', 'halo', 'vacancy'];

/** Textures are painted on 2D canvases: unlike rendered ones, they outlive a lost WebGL context. */
export function paintTexture(
  width: number,
  height: number,
  resolution: number,
  paint: (ctx: Context2D) => void,
): Texture {
  const ctx = createCanvas(width, height);
  ctx.scale(resolution, resolution);
  paint(ctx);
  return new Texture({ source: new CanvasSource({ resource: ctx.canvas, resolution }) });
}

/** Safari counts a dropped canvas against its limit until it is collected, unless it is emptied. */
export function freeTexture(texture: Texture): void {
  const canvas = texture.source.resource as HTMLCanvasElement;
  texture.destroy(true);
  freeCanvas(canvas);
}

/** One texture for each art, painted for the screen's own pixels and uploaded when it is first asked for. */
export class Textures {
  readonly #cache = new Map<string, { readonly art?: Art; readonly texture: Texture }>();
  readonly #measurer = createCanvas(1, 1);
  readonly #figures = new CourtFigures();
  readonly #upload: (texture: Texture) => void;
  #pixelRatio = 1;
  #context: SceneContext;

  constructor(context: SceneContext, upload: (texture: Texture) => void) {
    this.#context = context;
    this.#upload = upload;
  }

  /** What a sprite must be scaled by, for the texture of an art to have the art's size. */
  scaleOf(art: Art): number {
    return art.size / this.#paintedSize(art);
  }

  get(wanted: Art): Texture {
    const art = { ...wanted, size: this.#paintedSize(wanted) };
    return this.getPicture(JSON.stringify(art), () => this.#picture(art), art);
  }

  /** `key` must tell the picture from every other. */
  getPicture(key: string, picture: () => Picture, art?: Art): Texture {
    const entry = this.#cache.get(key) ?? { art, texture: this.#paint(picture()) };
    this.#cache.delete(key);
    this.#cache.set(key, entry);
    return entry.texture;
  }

  /** The nearest place at which a texture's pixels fall on the screen's. */
  snap(coordinate: number): number {
    return Math.round(coordinate * this.#pixelRatio) / this.#pixelRatio;
  }

  /** Forgets every texture. The sprites must be given new ones before the next frame. */
  reset(pixelRatio: number, context: SceneContext): void {
    this.#context = context;
    this.#pixelRatio = pixelRatio;
    this.#evict(() => true);
  }

  /** Call it right after drawing a view of so many nodes: their textures are then the most recent. */
  trim(nodes: number): void {
    const excess = this.#cache.size - Math.max(MAX_TEXTURES, nodes);
    if (excess > 0) this.#evict((_, age) => age < excess);
  }

  /** `whenIdle` runs a change at a moment when no sprite is in flight, and redraws the view. */
  loadFigures(whenIdle: (change: () => void) => void): Promise<void> {
    return this.#figures.load((card) => {
      this.#figure(card);
      const isStale = (art?: Art): boolean => art?.kind === 'card' && art.card === card;
      if ([...this.#cache.values()].some(({ art }) => isStale(art))) whenIdle(() => this.#evict(isStale));
    });
  }

  #evict(shouldEvict: (art: Art | undefined, age: number) => boolean): void {
    [...this.#cache].forEach(([key, { art, texture }], age) => {
      if (!shouldEvict(art, age)) return;
      freeTexture(texture);
      this.#cache.delete(key);
    });
  }

  /** A small card lies tilted across the pixels, and stays crisp only if it has more than the screen. */
  #isOversampled(): boolean {
    return this.#pixelRatio * this.#context.layout.card < 130;
  }

  #largestPainted(): number {
    const { card, largeCard } = this.#context.layout;
    return this.#isOversampled() ? 2 * card : largeCard;
  }

  #paintedSize({ kind, size }: Art): number {
    if (!SCALED.includes(kind)) return size;
    const needed = Math.max(8, size * (this.#isOversampled() ? 1.3 : 1));
    let painted = this.#largestPainted();
    while (painted / 2 >= needed) painted /= 2;
    return painted;
  }

  #figure(card: Card): HTMLCanvasElement | undefined {
    return this.#figures.get(card, this.#largestPainted() * this.#pixelRatio);
  }

  #paint(picture: Picture): Texture {
    const resolution = this.#pixelRatio;
    // An even size puts the middle, by which a sprite is placed, between pixels and not inside one.
    const even = (size: number): number => 2 * Math.ceil((size * resolution) / 2);
    const [width, height] = [even(picture.width), even(picture.height)];
    const texture = paintTexture(width, height, resolution, (ctx) => {
      ctx.translate(width / resolution / 2, height / resolution / 2);
      picture.paint(ctx);
    });
    this.#upload(texture);
    return texture;
  }

  #picture(art: Art): Picture {
    const { palette } = this.#context;
    switch (art.kind) {
      case 'card':
        return facePicture(art.card, art.size, this.#figure(art.card));
      case 'back':
        return backPicture(art.size, art.lifted, palette);
      case 'stack':
        return stackPicture(art.chips, art.size);
      case 'rail-chip':
        return railChipPicture(art.chip, art.picked, art.size);
      case 'label':
        return labelPicture(art, this.#measurer, palette);
      case 'felt-text':
        return feltTextPicture(this.#context);
      case 'box':
        return boxPicture(art.size, palette);
      case 'spot':
        return spotPicture(art.text, art.size, palette);
      case 'vacancy':
        return vacancyPicture(art.size, palette);
      case 'halo':
        return haloPicture(art.size);
      case 'ring':
        return ringPicture(art.size);
    }
  }
}

const COURT_FIGURE_URLS = import.meta.glob<string>('../../../.generated/courts/*.svg', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** The twelve court figures, which arrive after the table is playable. */
class CourtFigures {
  readonly #images = new Map<string, HTMLImageElement>();
  readonly #bitmaps = new Map<string, HTMLCanvasElement>();

  /** One at a time, so that drawing them never holds the page for long. A card reads well without its own. */
  async load(onLoad: (card: Card) => void): Promise<void> {
    const downloads = Object.entries(COURT_FIGURE_URLS).map(
      ([path, src]) => [path.slice(-6, -4) as Card, loadImage(src)] as const,
    );
    for (const [card, decoded] of downloads) {
      const image = await decoded;
      if (!image) continue;
      this.#images.set(card, image);
      onLoad(card);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  /** The figure for cards up to `cardPixels` wide. Tracing its curves is slow, so the bitmap is kept. */
  get(card: Card, cardPixels: number): HTMLCanvasElement | undefined {
    const image = this.#images.get(card);
    if (!image) return undefined;
    const width = Math.ceil((cardPixels * COURT_FIGURE.width) / 100);
    let bitmap = this.#bitmaps.get(card);
    if (bitmap?.width !== width) {
      if (bitmap) freeCanvas(bitmap);
      const ctx = createCanvas(width, Math.ceil((cardPixels * COURT_FIGURE.height) / 100));
      bitmap = ctx.canvas;
      ctx.drawImage(image, 0, 0, bitmap.width, bitmap.height);
      this.#bitmaps.set(card, bitmap);
    }
    return bitmap;
  }
}
