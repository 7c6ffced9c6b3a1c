import { PNG } from 'pngjs';

// Reads the canvas as a player would: from the pixels of a screenshot, never from the scene's objects.

const GRID = { across: 36, down: 14 };
const REFERENCE_SIZE = 44;

export class Screenshot {
  constructor(png, cssWidth) {
    this.png = PNG.sync.read(png);
    this.scale = this.png.width / cssWidth;
  }

  colourAt({ x, y }) {
    const start = 4 * (Math.floor(y * this.scale) * this.png.width + Math.floor(x * this.scale));
    return [...this.png.data.subarray(start, start + 4)];
  }

  /** The colours of a rectangle given about a pose, row by row, at twice the screen's resolution. */
  patch({ x, y, rotation = 0 }, [left, top, right, bottom]) {
    const step = 0.5 / this.scale;
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const rows = [];
    for (let down = top; down < bottom; down += step) {
      const row = [];
      for (let across = left; across < right; across += step) {
        row.push(this.colourAt({ x: x + across * cos - down * sin, y: y + across * sin + down * cos }));
      }
      rows.push(row);
    }
    return rows;
  }
}

export const isFelt = ([r, g, b]) => g > r + 25 && g > b + 5;
export const isDarkInk = ([, g]) => g < 140;
export const isLightInk = ([, g]) => g > 130;
export const isRed = ([r, g]) => r > 100 && g < 70;

/** The ink's shape, cropped and resampled, and its proportions. */
function shapeOf(inked) {
  const rows = inked.flatMap((row, y) => (row.includes(true) ? y : []));
  const columns = inked[0].flatMap((_, x) => (inked.some((row) => row[x]) ? x : []));
  if (rows.length === 0) return null;
  const [left, top] = [columns[0], rows[0]];
  const [width, height] = [columns.at(-1) - left + 1, rows.at(-1) - top + 1];
  const cells = [];
  const FINE = 3;
  for (let cell = 0; cell < GRID.across * GRID.down; cell++) {
    let ink = 0;
    for (let sample = 0; sample < FINE * FINE; sample++) {
      const x = ((cell % GRID.across) + ((sample % FINE) + 0.5) / FINE) / GRID.across;
      const y = (Math.floor(cell / GRID.across) + (Math.floor(sample / FINE) + 0.5) / FINE) / GRID.down;
      ink += inked[top + Math.floor(y * height)][left + Math.floor(x * width)];
    }
    cells.push(ink / FINE ** 2);
  }
  return { cells, aspect: width / height, width: width / REFERENCE_SIZE };
}

/** Sets each text in the table's type, in the page, to have something to compare with. */
export async function referenceShapes(page, texts, widest = 99) {
  const drawn = await page.evaluate(
    ([texts, widest, size]) =>
      texts.map((text) => {
        const brush = new OffscreenCanvas(260, 64).getContext('2d', { willReadFrequently: true });
        brush.font = `700 ${size}px "Barlow Semi Condensed"`;
        brush.fillText(text, 4, 46, Math.min(250, size * widest));
        const { data } = brush.getImageData(0, 0, 260, 64);
        return Array.from({ length: 64 }, (_, y) =>
          Array.from({ length: 260 }, (_, x) => Number(data[4 * (y * 260 + x) + 3] > 127)).join(''),
        );
      }),
    [texts, widest, REFERENCE_SIZE],
  );
  return texts.map((text, index) => [
    text,
    shapeOf(drawn[index].map((row) => [...row].map((bit) => bit === '1'))),
  ]);
}

/**
 * Rubs out what is not lettering: blots that touch the patch's border, such as a card's edge or a figure's
 * frame, and specks under `least` of the patch.
 */
function lettering(inked, least) {
  const [width, height] = [inked[0].length, inked.length];
  const kept = inked.map((row) => row.map(() => false));
  for (let start = 0; start < width * height; start++) {
    const blot = [];
    const wet = [[start % width, Math.floor(start / width)]];
    for (const [x, y] of wet) {
      if (!inked[y]?.[x]) continue;
      inked[y][x] = false;
      blot.push([x, y]);
      wet.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
    }
    const intrudes = blot.some(([x, y]) => x % (width - 1) === 0 || y % (height - 1) === 0);
    if (!intrudes && blot.length > least * width * height) for (const [x, y] of blot) kept[y][x] = true;
  }
  return kept;
}

/** The reference shape that a patch's ink looks most like, or '?' if it looks like none. */
export function recognizeText(patch, isInk, candidates, least = 0) {
  const ink = lettering(
    patch.map((row) => row.map(isInk)),
    least,
  ).filter((row) => row.includes(true));
  if (ink.length < 6) return '?';
  // In small type the crown or foot of a round figure adds a whole row of pixels, so it is also read without.
  const crops = [ink, ink.slice(2), ink.slice(0, -2), ink.slice(2, -2)].map(shapeOf);
  const scored = candidates.flatMap(([text, { cells, aspect }]) =>
    crops.map((seen) => {
      const difference =
        cells.reduce((sum, ink, cell) => sum + Math.abs(ink - seen.cells[cell]), 0) / cells.length;
      return { text, distance: difference + 0.3 * Math.abs(Math.log(aspect / seen.aspect)) };
    }),
  );
  const [best] = scored.sort((a, b) => a.distance - b.distance);
  return best.distance < 0.3 ? best.text : '?';
}
