import { FORESHORTENING } from '../../layout/sizes.ts';
import type { Palette } from '../palette.ts';
import { fill, stroke, withShadow, type Picture } from './canvas.ts';
import { paintSuit } from './cards.ts';
import { ellipse } from './shapes.ts';
import { BASELINE_OFFSET, drawText, fitFont, sansFont } from './text.ts';

/** The printed ring of a box. */
export function boxPicture(size: number, { ink, emblem }: Palette): Picture {
  return {
    width: size * 1.1,
    height: size,
    paint(ctx) {
      const radius = size / 2;
      const ring = ellipse(0, 0, radius, radius * FORESHORTENING);
      fill(ctx, '#00000026', ring);
      stroke(ctx, ink('#e3c37ab8'), size * 0.027, ring);
      stroke(
        ctx,
        ink('#e3c37a55'),
        size * 0.012,
        ellipse(0, 0, radius * 0.87, radius * 0.85 * FORESHORTENING),
      );
      ctx.scale(1, FORESHORTENING);
      paintSuit(ctx, emblem, 0, 0, size * 0.3, ink('#e3c37a48'));
    },
  };
}

/** The lit ring of a box. */
export function ringPicture(size: number): Picture {
  return {
    width: size * 1.5,
    height: size * 1.4,
    paint(ctx) {
      const ring = ellipse(0, 0, size / 2, (size / 2) * FORESHORTENING);
      for (const blur of [0.16, 0.06]) {
        withShadow(ctx, '#ffdf90', size * blur, 0, () => stroke(ctx, '#fbe7ae', size * 0.034, ring));
      }
    },
  };
}

/** The printed spot of a side bet. */
export function spotPicture(text: string, size: number, { ink }: Palette): Picture {
  return {
    width: size + 4,
    height: size + 4,
    paint(ctx) {
      const ring = ellipse(0, 0, size / 2, (size / 2) * FORESHORTENING);
      fill(ctx, '#00000030', ring);
      stroke(ctx, ink('#e3c37a90'), Math.max(1, size * 0.026), ring);
      const fontSize = fitFont(ctx, (px) => sansFont(700, px), size * 0.28, text, size * 0.84);
      ctx.textAlign = 'center';
      ctx.fillStyle = ink('#eed491');
      drawText(ctx, text, 0, fontSize * BASELINE_OFFSET * 0.92);
    },
  };
}
