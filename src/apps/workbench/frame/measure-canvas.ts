// Measures the table's texts with the scene's own painters, on a canvas that draws nothing.
import { rectAround, type Rect } from '../../../client/layout/geometry.ts';
import { INSURANCE_BAND_SHARE } from '../../../client/layout/layout.ts';
import { createCanvas, withSavedState, type Context2D } from '../../../client/scene/art/canvas.ts';
import { railChipPicture } from '../../../client/scene/art/chips.ts';
import { fitCurvedText } from '../../../client/scene/art/curved-text.ts';
import { paintLimitsSign } from '../../../client/scene/art/equipment.ts';
import { feltTextLines } from '../../../client/scene/art/felt-text.ts';
import { labelPicture } from '../../../client/scene/art/labels.ts';
import { spotPicture } from '../../../client/scene/art/marks.ts';
import type { SceneContext } from '../../../client/scene/context.ts';
import type { Art, SceneNode } from '../../../client/scene/nodes.ts';
import { fitsIn, measurer, rectOf, remembered, TOLERANCE_PX, type MeasuredText } from './measure-text.ts';

/** An arc is measured in segments so short that each is nearly straight. */
const ARC_SEGMENT_PX = 3;
/** The pale middle of a chip, as a share of its width. */
const INLAY_SHARE = 0.64;

const ORIGIN = { x: 0, y: 0 };

/** The text on labels, side bets' spots, the rail's chips and the sign. A stack's label repeats its chips. */
export function measureCanvasText(context: SceneContext, nodes: readonly SceneNode[]): MeasuredText[] {
  const { layout } = context;
  const placed = nodes.flatMap(({ art, x, y }) =>
    remembered(JSON.stringify(art), () => measureArt(context, art)).map((measured) => ({
      ...measured,
      rects: measured.rects.map((rect) => ({ ...rect, x: rect.x + x, y: rect.y + y })),
    })),
  );
  const sign = captureTexts((ctx) => paintLimitsSign(ctx, context)).map(within('the sign', layout.sign));
  return [...placed, ...sign].map(within('the screen', rectOf(0, 0, layout.width, layout.height)));
}

function measureArt({ palette }: SceneContext, art: Art): MeasuredText[] {
  const { size } = art;
  switch (art.kind) {
    case 'label':
      return captureTexts((ctx) => labelPicture(art, ctx, palette).paint(ctx)).map(
        within('its tag', rectAround(ORIGIN, art.maxWidth, size)),
      );
    case 'spot':
      return captureTexts((ctx) => spotPicture(art.text, size, palette).paint(ctx))
        .map(within('its spot', rectAround(ORIGIN, size, size)))
        .map((measured) => ({ ...measured, isPrint: true }));
    case 'rail-chip':
      return captureTexts((ctx) => railChipPicture(art.chip, art.picked, size).paint(ctx))
        .map(within('its chip', rectAround(ORIGIN, size * INLAY_SHARE, size * INLAY_SHARE)))
        .map((measured) => ({ ...measured, isPrint: true, isChipFace: true }));
    default:
      return [];
  }
}

function within(name: string, box: Rect): (measured: MeasuredText) => MeasuredText {
  return (measured) =>
    measured.overflows !== undefined || measured.rects.every((rect) => fitsIn(rect, box))
      ? measured
      : { ...measured, overflows: name };
}

/** The curved lines, unless the cards have taken their room. */
export function measureFeltText(context: SceneContext, nodes: readonly SceneNode[]): MeasuredText[] {
  if (!nodes.some(({ art }) => art.kind === 'felt-text')) return [];
  const { feltText } = context.layout;
  const bandTop = feltText.radius - feltText.height * INSURANCE_BAND_SHARE;
  return feltTextLines(context).map((line) =>
    remembered(JSON.stringify([line, feltText]), () => {
      const [size, length] = fitCurvedText(measurer, line);
      const { text } = line;
      const letters = measurer.measureText(text);
      const ascent = letters.actualBoundingBoxAscent * line.foreshortening;
      const descent = letters.actualBoundingBoxDescent * line.foreshortening;
      const rects = Array.from({ length: Math.ceil(length / ARC_SEGMENT_PX) }, (_, index) => {
        const angle = (index * ARC_SEGMENT_PX - length / 2) / line.radius;
        const [x, y] = [
          feltText.x + line.radius * Math.sin(angle),
          feltText.y + line.radius * Math.cos(angle),
        ];
        return rectOf(x, y - ascent, x + ARC_SEGMENT_PX, y + descent);
      });
      const crossed = [bandTop, feltText.radius].some(
        (edge) => line.radius - ascent < edge - TOLERANCE_PX && line.radius + descent > edge + TOLERANCE_PX,
      );
      const overflows = crossed ? 'its place on the felt' : undefined;
      return { text, rects, size, fullSize: line.size, overflows };
    }),
  );
}

const recorder = createCanvas(1, 1);
const measure = recorder.measureText.bind(recorder);
recorder.fill = recorder.stroke = recorder.clip = recorder.fillRect = () => undefined;

/** Notes each text that a painter writes. A painter tries a text first at the size that it would like. */
function captureTexts(paint: (ctx: Context2D) => void): MeasuredText[] {
  const fontSize = (): number => Number(/([\d.]+)px/.exec(recorder.font)?.[1]);
  const tried: { text: string; size: number }[] = [];
  const texts: MeasuredText[] = [];
  recorder.measureText = (text) => {
    tried.push({ text, size: fontSize() });
    return measure(text);
  };
  recorder.fillText = (text, x, y) => {
    if (text === '') return;
    const { a: scale, e: left, f: top } = recorder.getTransform();
    const measured = measure(text);
    const rect = rectOf(
      left + (x - measured.actualBoundingBoxLeft) * scale,
      top + (y - measured.actualBoundingBoxAscent) * scale,
      left + (x + measured.actualBoundingBoxRight) * scale,
      top + (y + measured.actualBoundingBoxDescent) * scale,
    );
    const size = fontSize();
    const fullSize = tried.find((attempt) => attempt.text.endsWith(text))?.size ?? size;
    texts.push({ text, rects: [rect], size: size * scale, fullSize: fullSize * scale });
  };
  withSavedState(recorder, () => paint(recorder));
  return texts;
}
