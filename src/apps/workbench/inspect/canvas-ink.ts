import type { TableView } from '../../../client/game/presenter.ts';
import { rectAround, type Rect } from '../../../client/layout/geometry.ts';
import { INSURANCE_BAND_SHARE } from '../../../client/layout/layout.ts';
import { fitCurvedText } from '../../../client/scene/art/curved-text.ts';
import { createCanvas, type Context2D } from '../../../client/scene/art/canvas.ts';
import { paintLimitsSign } from '../../../client/scene/art/table.ts';
import { feltTextLines } from '../../../client/scene/art/felt-text.ts';
import { labelPicture } from '../../../client/scene/art/labels.ts';
import { compose } from '../../../client/scene/compose.ts';
import type { SceneContext } from '../../../client/scene/context.ts';
import { fitsIn, rectOf, sizeIn, SLACK, type Ink } from './ink.ts';

/** An arc is measured in stretches so short that each is nearly straight. */
const STRETCH = 3;

/** The text on the tags of a view, and on the sign. */
export function pieceInk(look: SceneContext, view: TableView): Ink[] {
  const { layout, palette } = look;
  const screen = rectOf(0, 0, layout.width, layout.height);
  const within =
    (name: string, box: Rect) =>
    (ink: Ink): Ink => {
      const escapes = (from: Rect): boolean => !ink.marks.every((mark) => fitsIn(mark, from));
      return { ...ink, outside: escapes(box) ? name : escapes(screen) ? 'the screen' : undefined };
    };
  const tags = compose(look, view).flatMap(({ art, x, y }) => {
    if (art.kind !== 'label') return [];
    const written = writtenBy((brush) => {
      brush.translate(x, y);
      labelPicture(art, brush, palette).paint(brush);
    });
    return written.map(within('its tag', rectAround({ x, y }, art.maxWidth, art.size)));
  });
  // Level, as on a phone.
  const sign = writtenBy((brush) =>
    paintLimitsSign(brush, { ...look, layout: { ...layout, portrait: true } }),
  );
  return [...tags, ...sign.map(within('the sign', layout.sign))];
}

/** The three curved lines. */
export function printInk(look: SceneContext): Ink[] {
  const { feltText: print } = look.layout;
  const ruler = createCanvas(1, 1);
  const bandTop = print.radius - print.height * INSURANCE_BAND_SHARE;
  return feltTextLines(look).map((line) => {
    const [size, length] = fitCurvedText(ruler, line);
    const { actualBoundingBoxAscent: ascent, actualBoundingBoxDescent: descent } = ruler.measureText(
      line.text,
    );
    const marks = Array.from({ length: Math.ceil(length / STRETCH) }, (_, index) => {
      const angle = (index * STRETCH - length / 2) / line.radius;
      const [x, y] = [print.x + line.radius * Math.sin(angle), print.y + line.radius * Math.cos(angle)];
      return rectOf(x, y - ascent, x + STRETCH, y + descent);
    });
    const crossed = [bandTop, print.radius].some(
      (edge) => line.radius - ascent < edge - SLACK && line.radius + descent > edge + SLACK,
    );
    return {
      text: line.text,
      marks,
      size,
      fullSize: line.size,
      outside: crossed ? 'its place on the felt' : undefined,
    };
  });
}

/** Lets a painter work with a brush that notes each text. A painter tries a text first at the size that it would like. */
function writtenBy(paint: (brush: Context2D) => void): Ink[] {
  const brush = createCanvas(1, 1);
  const measure = brush.measureText.bind(brush);
  const tried: { text: string; size: number }[] = [];
  const inks: Ink[] = [];
  brush.measureText = (text) => {
    tried.push({ text, size: sizeIn(brush.font) });
    return measure(text);
  };
  brush.fillText = (text, x, y) => {
    const { a: scale, e: left, f: top } = brush.getTransform();
    const ink = measure(text);
    const mark = rectOf(
      left + (x - ink.actualBoundingBoxLeft) * scale,
      top + (y - ink.actualBoundingBoxAscent) * scale,
      left + (x + ink.actualBoundingBoxRight) * scale,
      top + (y + ink.actualBoundingBoxDescent) * scale,
    );
    const size = sizeIn(brush.font);
    const fullSize = tried.find((attempt) => attempt.text.endsWith(text))?.size ?? size;
    inks.push({ text, marks: [mark], size: size * scale, fullSize: fullSize * scale });
  };
  paint(brush);
  return inks;
}
