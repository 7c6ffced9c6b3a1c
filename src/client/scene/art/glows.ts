import { FORESHORTENING } from '../../layout/layout.ts';
import { fill, radial, stroke, withShadow, type Picture } from './canvas.ts';
import { ellipse } from './shapes.ts';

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

export function sparkPicture(size: number): Picture {
  return {
    width: size,
    height: size,
    paint(ctx) {
      ctx.scale(size / 100, size / 100);
      fill(ctx, radial(ctx, 0, 40, '#ffd66bd0', '#ffd66b00'), ellipse(0, 0, 40));
      fill(ctx, '#fff3c9', new Path2D('M0-48Q5-5 48 0 5 5 0 48-5 5-48 0-5-5 0-48Z'));
    },
  };
}
