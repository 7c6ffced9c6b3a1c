import type { Card } from '../../engine/cards.ts';
import { newBrush } from './art/brush.ts';
import { FIGURE } from './art/cards.ts';

const FILES = import.meta.glob<string>('../../../.generated/courts/*.svg', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** The twelve court figures, which arrive after the table is playable. */
export class CourtFigures {
  readonly #drawings = new Map<string, HTMLImageElement>();
  readonly #bitmaps = new Map<string, HTMLCanvasElement>();

  /** One at a time, so that drawing them never holds the page for long. A card reads well without its own. */
  async load(onArrival: (card: Card) => void): Promise<void> {
    const arrivals = Object.entries(FILES).map(([path, src]) => {
      const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src });
      const arrived = image.decode().then(
        () => image,
        () => null,
      );
      return [path.slice(-6, -4) as Card, arrived] as const;
    });
    for (const [card, arrived] of arrivals) {
      const image = await arrived;
      if (!image) continue;
      this.#drawings.set(card, image);
      onArrival(card);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  /** The figure for cards up to `cardPixels` wide. Tracing its curves is slow, so the bitmap is kept. */
  get(card: Card, cardPixels: number): HTMLCanvasElement | undefined {
    const drawing = this.#drawings.get(card);
    if (!drawing) return undefined;
    const width = Math.ceil((cardPixels * FIGURE.width) / 100);
    let bitmap = this.#bitmaps.get(card);
    if (bitmap?.width !== width) {
      const brush = newBrush(width, Math.ceil((cardPixels * FIGURE.height) / 100));
      bitmap = brush.canvas;
      brush.drawImage(drawing, 0, 0, bitmap.width, bitmap.height);
      this.#bitmaps.set(card, bitmap);
    }
    return bitmap;
  }
}
