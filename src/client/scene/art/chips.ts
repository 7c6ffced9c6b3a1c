import { FORESHORTENING } from '../../layout/sizes.ts';
import type { ChipFace } from '../nodes.ts';
import { BRIGHT_GOLD, GOLD } from '../palette.ts';
import { fill, linear, stroke, withSavedState, withShadow, type Context2D, type Picture } from './canvas.ts';
import { ellipse, FULL_CIRCLE } from './shapes.ts';
import { BASELINE_OFFSET, drawText, fitFont, sansFont } from './text.ts';
import { paintSuit } from './cards.ts';

// A chip is drawn 100 across, about the middle of its face.

const SPOTS = 8;
const THICKNESS = 11;

/** How high any stack may rise, so that it stays clear of the cards above it. */
const MAX_STACK_RISE = 34;

export function coloursOf({ colour }: ChipFace): { body: string; spot: string } {
  const lightness = ((colour >> 16) * 3 + ((colour >> 8) & 255) * 6 + (colour & 255)) / 2550;
  const spot = lightness > 0.72 ? '#2a56a8' : lightness < 0.15 ? GOLD : '#fbf8f0';
  return { body: `#${colour.toString(16).padStart(6, '0')}`, spot };
}

function paintSpots(ctx: Context2D, colour: string, rotation: number, radius: number, width: number): void {
  const spots = new Path2D();
  for (let spot = 0; spot < SPOTS; spot++) {
    const angle = rotation + (spot * FULL_CIRCLE) / SPOTS;
    spots.moveTo(radius * Math.cos(angle), radius * Math.sin(angle));
    spots.arc(0, 0, radius, angle, angle + 0.3);
  }
  stroke(ctx, colour, width, spots);
}

function paintEdge(ctx: Context2D, chip: ChipFace, rotation: number, depth: number): void {
  const { body, spot } = coloursOf(chip);
  const side = new Path2D(`M-50 0V${depth}A50 50 0 0 0 50 ${depth}V0Z`);
  fill(ctx, body, side);
  for (let index = 0; index < SPOTS; index++) {
    const angle = (rotation + (index * FULL_CIRCLE) / SPOTS) % FULL_CIRCLE;
    if (angle + 0.3 > Math.PI) continue;
    const [x1, y1] = [50 * Math.cos(angle), 50 * Math.sin(angle)];
    const [x2, y2] = [50 * Math.cos(angle + 0.3), 50 * Math.sin(angle + 0.3)];
    fill(ctx, spot, new Path2D(`M${x1} ${y1}v${depth}L${x2} ${y2 + depth}v${-depth}Z`));
  }
  fill(ctx, linear(ctx, [-50, 0, 50, 0], '#00000099', '#00000038', '#000000aa'), side);
  stroke(ctx, '#00000066', 1, side);
}

function paintChip(ctx: Context2D, chip: ChipFace, rotation: number, depth: number): void {
  const { body, spot } = coloursOf(chip);
  paintEdge(ctx, chip, rotation, depth);
  fill(ctx, body, ellipse(0, 0, 50));
  paintSpots(ctx, spot, rotation, 44, 12);
}

/** `foreshortening` is that of the chip. Its figure is drawn upright all the same. */
function paintInlay(ctx: Context2D, chip: ChipFace, foreshortening = 1): void {
  const { body, spot } = coloursOf(chip);
  withSavedState(ctx, () => {
    ctx.setLineDash([3.7, 3.7]);
    stroke(ctx, spot, 1.3, ellipse(0, 0, 35.3));
  });
  fill(ctx, linear(ctx, [-30, -50, 30, 50], '#ffffff40', '#00000030'), ellipse(0, 0, 50));
  fill(ctx, linear(ctx, [0, -32, 0, 32], '#fffdf6', '#e6dfcb'), ellipse(0, 0, 32));
  stroke(ctx, '#00000055', 1.2, ellipse(0, 0, 32));
  stroke(ctx, '#ffffff40', 1.2, ellipse(0, 0, 49.3));
  if (chip.label === '') {
    paintSuit(ctx, 'S', 0, 0, 34, body);
    return;
  }
  const size = fitFont(ctx, (px) => sansFont(700, px), 38, chip.label, 53);
  ctx.textAlign = 'center';
  ctx.fillStyle = '#17181c';
  ctx.scale(1, 1 / foreshortening);
  drawText(ctx, chip.label, 0, size * BASELINE_OFFSET);
}

/** A stack is placed by its lowest chip. */
export function stackPicture(chips: readonly ChipFace[], size: number): Picture {
  const step = Math.min(THICKNESS, MAX_STACK_RISE / (chips.length - 1));
  return {
    width: size * 1.3,
    height: size * 1.6,
    paint(ctx) {
      ctx.scale(size / 100, (size / 100) * FORESHORTENING);
      withShadow(ctx, '#000000b0', 8, 3, () => fill(ctx, '#000', ellipse(0, THICKNESS, 48)));
      chips.forEach((chip, level) => {
        withSavedState(ctx, () => {
          ctx.translate(level === 0 ? 0 : Math.sin(level * 2.4) * 2, -level * step);
          paintChip(ctx, chip, 0.24 + level * 0.53, THICKNESS);
          if (level === chips.length - 1) paintInlay(ctx, chip, FORESHORTENING);
        });
      });
    },
  };
}

export function railChipPicture(chip: ChipFace, picked: boolean, size: number): Picture {
  return {
    width: size * 1.6,
    height: size * 1.6,
    paint(ctx) {
      ctx.scale(size / 100, size / 100);
      if (picked) withShadow(ctx, '#ffdc8a', 22, 0, () => fill(ctx, BRIGHT_GOLD, ellipse(0, 3, 54.5, 57.5)));
      else withShadow(ctx, '#000000d0', 10, 5, () => fill(ctx, '#000', ellipse(0, 6, 49)));
      paintChip(ctx, chip, 0.24, 6);
      paintInlay(ctx, chip);
    },
  };
}
