import { apart, newBrush, write, type Brush } from './brush.ts';

/** A line of text along the bottom of a circle about the brush's origin. */
export interface Line {
  readonly text: string;
  readonly font: (size: number) => string;
  readonly size: number;
  /** Between letters, in type sizes. */
  readonly spacing: number;
  readonly radius: number;
  readonly length: number;
  readonly colour: string;
}

/** Scripts whose letters stand alone and run from left to right. Any other is joined, reordered or stacked. */
const SEPARATE_LETTERS =
  /^[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Zyyy}\p{sc=Zinh}]*$/u;

/** Nothing for a text that must be shaped as a whole. */
export function lettersOf(text: string): string[] | undefined {
  return SEPARATE_LETTERS.test(text) && !/\p{Cf}/u.test(text)
    ? (text.match(/\P{M}\p{M}*/gu) ?? [])
    : undefined;
}

/** Sets the largest font in which the line fits its length. Returns that size, and the length that it takes. */
export function fitLine(brush: Brush, { text, font, size, spacing, length }: Line): [number, number] {
  const gaps = (lettersOf(text)?.length ?? 1) - 1;
  const lengthAt = (type: number): number => {
    brush.font = font(type);
    return brush.measureText(text).width + gaps * spacing * type;
  };
  const type = size * Math.min(1, length / lengthAt(size));
  return [type, lengthAt(type)];
}

export function paintOnArc(brush: Brush, line: Line): void {
  const letters = lettersOf(line.text);
  if (letters) paintLetters(brush, line, letters);
  else paintWhole(brush, line);
}

/** Each letter is at the place that the whole line gives it, which keeps the kerning. */
function paintLetters(brush: Brush, line: Line, letters: readonly string[]): void {
  const { spacing, radius, colour } = line;
  const [type, length] = fitLine(brush, line);
  brush.fillStyle = colour;
  brush.textAlign = 'center';
  letters.forEach((letter, index) => {
    const end = brush.measureText(letters.slice(0, index + 1).join('')).width + index * spacing * type;
    apart(brush, () => {
      brush.rotate(-(end - length / 2 - brush.measureText(letter).width / 2) / radius);
      brush.fillText(letter, 0, radius);
    });
  });
}

/** The browser shapes the line straight and in one piece. Its picture is then curved, so no join can open. */
function paintWhole(brush: Brush, line: Line): void {
  const [type, length] = fitLine(brush, line);
  const { a: scale, e: centreX, f: centreY } = brush.getTransform();
  // Twice the screen's pixels, or curving would blur it.
  const fine = scale * 2;
  const straight = newBrush(Math.ceil((length + type) * fine), Math.ceil(type * 2 * fine));
  const { width, height } = straight.canvas;
  straight.setTransform(fine, 0, 0, fine, width / 2, height * 0.65);
  Object.assign(straight, { font: line.font(type), textAlign: 'center' });
  write(straight, line.text, 0, 0);
  const ink = straight.getImageData(0, 0, width, height).data;

  const radius = line.radius * scale;
  const [inner, outer] = [radius - (height * 0.65) / 2, radius + (height * 0.35) / 2];
  const [left, top] = [centreX - width / 4, centreY + inner * Math.cos(width / 4 / radius)].map(
    Math.floor,
  ) as [number, number];
  const curved = newBrush(Math.ceil(width / 2) + 1, Math.ceil(centreY + outer - top));
  const image = curved.createImageData(curved.canvas.width, curved.canvas.height);
  // Each fine pixel is shared among the four that it lands between.
  const cover = new Float32Array(image.width * image.height);
  for (let column = 0; column < width; column++) {
    const angle = (column + 0.5 - width / 2) / 2 / radius;
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    for (let row = 0; row < height; row++) {
      const alpha = (ink[(row * width + column) * 4 + 3] ?? 0) / 4;
      const reach = inner + (row + 0.5) / 2;
      if (alpha > 0)
        share(
          cover,
          image.width,
          centreX + reach * sin - left - 0.5,
          centreY + reach * cos - top - 0.5,
          alpha,
        );
    }
  }
  cover.forEach((alpha, pixel) => (image.data[pixel * 4 + 3] = alpha));
  curved.putImageData(image, 0, 0);
  Object.assign(curved, { globalCompositeOperation: 'source-in', fillStyle: line.colour });
  curved.fillRect(0, 0, image.width, image.height);
  apart(brush, () => {
    brush.resetTransform();
    brush.drawImage(curved.canvas, left, top);
  });
}

function share(cover: Float32Array, width: number, x: number, y: number, alpha: number): void {
  const [across, down] = [x % 1, y % 1];
  const add = (pixel: number, part: number): void => void (cover[pixel] = (cover[pixel] ?? 0) + alpha * part);
  const first = Math.floor(y) * width + Math.floor(x);
  add(first, (1 - across) * (1 - down));
  add(first + 1, across * (1 - down));
  add(first + width, (1 - across) * down);
  add(first + width + 1, across * down);
}
