import { createCanvas, freeCanvas, withSavedState, type Context2D } from './canvas.ts';
import { drawText, type Font } from './text.ts';

/** A line of text along the bottom of a circle about the canvas's origin. */
export interface CurvedText {
  readonly text: string;
  readonly font: Font;
  readonly size: number;
  /** Between letters, in ems. */
  readonly spacing: number;
  readonly radius: number;
  readonly length: number;
  readonly colour: string;
  /** The letters' height, as a share of their usual one: print that lies flat looks lower. */
  readonly foreshortening: number;
}

/** Scripts whose letters stand alone and run from left to right. Any other is joined, reordered or stacked. */
const SEPARATE_LETTERS =
  /^[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Zyyy}\p{sc=Zinh}]*$/u;

/** Nothing for a text that must be shaped as a whole. */
export function separateLetters(text: string): string[] | undefined {
  return SEPARATE_LETTERS.test(text) && !/\p{Cf}/u.test(text)
    ? (text.match(/\P{M}\p{M}*/gu) ?? [])
    : undefined;
}

/** Below this size, a line that does not fit gives up the space between its letters. */
const SMALL_PX = 9;

/** Sets the largest font in which the line fits its length. Returns that size, its length and its spacing. */
export function fitCurvedText(ctx: Context2D, line: CurvedText): [number, number, number] {
  const { text, font, size, spacing, length } = line;
  const gaps = (separateLetters(text)?.length ?? 1) - 1;
  const lengthAt = (fontSize: number): number => {
    ctx.font = font(fontSize);
    return ctx.measureText(text).width + gaps * spacing * fontSize;
  };
  const fontSize = size * Math.min(1, length / lengthAt(size));
  if (spacing > 0 && fontSize < Math.min(size * 0.95, SMALL_PX))
    return fitCurvedText(ctx, { ...line, spacing: 0 });
  return [fontSize, lengthAt(fontSize), spacing];
}

export function paintCurvedText(ctx: Context2D, line: CurvedText): void {
  const letters = separateLetters(line.text);
  if (letters) paintLetters(ctx, line, letters);
  else paintShapedLine(ctx, line);
}

/** Each letter is at the place that the whole line gives it, which keeps the kerning. */
function paintLetters(ctx: Context2D, line: CurvedText, letters: readonly string[]): void {
  const { radius, colour, foreshortening } = line;
  const [fontSize, length, spacing] = fitCurvedText(ctx, line);
  ctx.fillStyle = colour;
  ctx.textAlign = 'center';
  letters.forEach((letter, index) => {
    const end = ctx.measureText(letters.slice(0, index + 1).join('')).width + index * spacing * fontSize;
    withSavedState(ctx, () => {
      ctx.rotate(-(end - length / 2 - ctx.measureText(letter).width / 2) / radius);
      ctx.transform(1, 0, 0, foreshortening, 0, radius);
      ctx.fillText(letter, 0, 0);
    });
  });
}

/** The browser shapes the line straight and in one node. Its picture is then curved, so no join can open. */
function paintShapedLine(ctx: Context2D, line: CurvedText): void {
  const [fontSize, length] = fitCurvedText(ctx, line);
  const { a: scale, e: centreX, f: centreY } = ctx.getTransform();
  // Twice the screen's pixels, or curving would blur it.
  const oversampled = scale * 2;
  const straight = createCanvas(
    Math.ceil((length + fontSize) * oversampled),
    Math.ceil(fontSize * 2 * oversampled),
  );
  const { width, height } = straight.canvas;
  straight.setTransform(oversampled, 0, 0, oversampled * line.foreshortening, width / 2, height * 0.65);
  Object.assign(straight, { font: line.font(fontSize), textAlign: 'center' });
  drawText(straight, line.text, 0, 0);
  const pixels = straight.getImageData(0, 0, width, height).data;
  freeCanvas(straight.canvas);

  const radius = line.radius * scale;
  const [inner, outer] = [radius - (height * 0.65) / 2, radius + (height * 0.35) / 2];
  const left = Math.floor(centreX - width / 4);
  const top = Math.floor(centreY + inner * Math.cos(width / 4 / radius));
  const curved = createCanvas(Math.ceil(width / 2) + 1, Math.ceil(centreY + outer - top));
  const image = curved.createImageData(curved.canvas.width, curved.canvas.height);
  // Each fine pixel is shared among the four that it lands between.
  const coverage = new Float32Array(image.width * image.height);
  for (let column = 0; column < width; column++) {
    const angle = (column + 0.5 - width / 2) / 2 / radius;
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    for (let row = 0; row < height; row++) {
      const alpha = (pixels[(row * width + column) * 4 + 3] ?? 0) / 4;
      const distance = inner + (row + 0.5) / 2;
      const x = centreX + distance * sin - left - 0.5;
      const y = centreY + distance * cos - top - 0.5;
      if (alpha > 0) addBilinear(coverage, image.width, x, y, alpha);
    }
  }
  coverage.forEach((alpha, pixel) => (image.data[pixel * 4 + 3] = alpha));
  curved.putImageData(image, 0, 0);
  Object.assign(curved, { globalCompositeOperation: 'source-in', fillStyle: line.colour });
  curved.fillRect(0, 0, image.width, image.height);
  withSavedState(ctx, () => {
    ctx.resetTransform();
    ctx.drawImage(curved.canvas, left, top);
  });
  freeCanvas(curved.canvas);
}

function addBilinear(coverage: Float32Array, width: number, x: number, y: number, alpha: number): void {
  const [dx, dy] = [x % 1, y % 1];
  const add = (pixel: number, part: number): void =>
    void (coverage[pixel] = (coverage[pixel] ?? 0) + alpha * part);
  const first = Math.floor(y) * width + Math.floor(x);
  add(first, (1 - dx) * (1 - dy));
  add(first + 1, dx * (1 - dy));
  add(first + width, (1 - dx) * dy);
  add(first + width + 1, dx * dy);
}
