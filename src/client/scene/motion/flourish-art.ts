import { CARD_HEIGHT } from '../../layout/card-fan.ts';
import { fill, linear, radial, stroke, withShadow, type Context2D, type Picture } from '../art/canvas.ts';
import { cardOutline } from '../art/cards.ts';
import { ellipse, FULL_CIRCLE } from '../art/shapes.ts';

/** A square picture `size` wide, drawn on a grid of 100 about its middle. */
function square(size: number, draw: (ctx: Context2D) => void): Picture {
  return {
    width: size,
    height: size,
    paint(ctx) {
      ctx.scale(size / 100, size / 100);
      draw(ctx);
    },
  };
}

/** Stretched over the felt, to lower the lights. */
export function shadePicture(size: number): Picture {
  return square(size, (ctx) => fill(ctx, '#000', ellipse(0, 0, 100)));
}

/** A pool of warm light. */
export function glowPicture(size: number): Picture {
  return square(size, (ctx) =>
    fill(ctx, radial(ctx, 0, 50, '#ffe6a8d0', '#ffd67a90', '#f5c05a30', '#f5c05a00'), ellipse(0, 0, 50)),
  );
}

export function starPicture(size: number): Picture {
  return square(size, (ctx) => {
    fill(ctx, radial(ctx, 0, 30, '#ffd66bd0', '#ffd66b00'), ellipse(0, 0, 30));
    fill(ctx, '#fff6d8', new Path2D('M0-48Q4-4 48 0 4 4 0 48-4 4-48 0-4-4 0-48Z'));
  });
}

/** A gilded laurel leaf. Its stalk is at the middle, and it points up. */
export function leafPicture(size: number): Picture {
  return square(size, (ctx) => {
    const leaf = new Path2D('M0 0C-13-11-12-31 0-47 12-31 13-11 0 0Z');
    withShadow(ctx, '#00000080', 3, 1, () =>
      fill(ctx, linear(ctx, [0, 0, 0, -47], '#c2943c', '#f9e3a1'), leaf),
    );
    fill(ctx, '#6b430f42', new Path2D('M0 0C13-11 12-31 0-47Z'));
  });
}

/** A thin ring of light, with a wake inside it. */
export function ripplePicture(size: number): Picture {
  return square(size, (ctx) => {
    fill(ctx, radial(ctx, 34, 48, '#ffd67a00', '#ffd67a18', '#ffd67a70'), ellipse(0, 0, 48));
    stroke(ctx, '#fdebb8', 0.9, ellipse(0, 0, 48));
  });
}

/** An art deco sunburst of long and short rays. */
export function sunburstPicture(size: number): Picture {
  const RAYS = 48;
  return square(size, (ctx) => {
    for (let ray = 0; ray < RAYS; ray++) {
      const [length, width] = ray % 2 === 0 ? [50, 1.5] : [42, 0.5];
      const gold = linear(ctx, [0, 0, 0, -length], '#fff0c0', '#fbe09a', '#f0c765a0', '#e3b04f00');
      fill(ctx, gold, new Path2D(`M0 0 ${-width} ${-length}H${width}Z`));
      ctx.rotate(FULL_CIRCLE / RAYS);
    }
  });
}

/** A band of gold light on a card, `across` of the way from its top left corner to its bottom right. */
export function sheenPicture(size: number, across: number): Picture {
  return {
    width: size,
    height: size * CARD_HEIGHT,
    paint(ctx) {
      ctx.scale(size / 100, size / 100);
      const middle = (across - 0.5) * 190;
      const band = linear(
        ctx,
        [middle - 42, (middle - 42) * 0.6, middle + 42, (middle + 42) * 0.6],
        '#f2c14e00',
        '#f2c14e8c',
        '#fffbe8c8',
        '#f2c14e8c',
        '#f2c14e00',
      );
      fill(ctx, band, cardOutline());
    },
  };
}
