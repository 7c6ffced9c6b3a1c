import { rankOf, suitOf, type Card, type Suit } from '../../../engine/cards.ts';
import { CARD_HEIGHT } from '../../layout/card-fan.ts';
import { GOLD, type BackPattern, type Palette } from '../palette.ts';
import {
  fill,
  linear,
  radial,
  stroke,
  withSavedState,
  withShadow,
  type Context2D,
  type Picture,
} from './canvas.ts';
import { ellipse, roundedRect } from './shapes.ts';
import { sansFont } from './text.ts';

// A card is drawn 100 wide and 140 tall, about its middle.

export const COURT_FIGURE = { x: -20, y: -37, width: 64, height: 101 };

export function cardOutline(): Path2D {
  return roundedRect(-50, -70, 100, 140, 7.5);
}

function cardSized(size: number, margin: number, draw: (ctx: Context2D) => void): Picture {
  return {
    width: size * (1 + 2 * margin),
    height: size * (CARD_HEIGHT + 2 * margin),
    paint(ctx) {
      ctx.scale(size / 100, size / 100);
      draw(ctx);
    },
  };
}

function paintShadow(ctx: Context2D): void {
  withShadow(ctx, '#00000080', 5, 1.6, () => fill(ctx, '#fff', cardOutline()));
}

function paintPaper(ctx: Context2D): void {
  fill(ctx, linear(ctx, [-50, -70, 50, 70], '#ffffff', '#f3efe4'), cardOutline());
  stroke(ctx, '#00000038', 0.6, cardOutline());
}

export function facePicture(card: Card, size: number, figure: CanvasImageSource | undefined): Picture {
  return cardSized(size, 0.09, (ctx) => {
    paintShadow(ctx);
    paintPaper(ctx);
    paintIndex(ctx, card);
    if ('JQK'.includes(rankOf(card))) paintCourt(ctx, card, figure);
    // One large pip reads at any size, where ten small ones blur.
    else paintSuit(ctx, suitOf(card), 10, 18, 60);
  });
}

function paintIndex(ctx: Context2D, card: Card): void {
  const rank = rankOf(card);
  ctx.font = sansFont(700, 37);
  ctx.textAlign = 'center';
  ctx.fillStyle = inkOf(suitOf(card));
  ctx.fillText(rank === 'T' ? '10' : rank, -34, -37.5, 26);
  paintSuit(ctx, suitOf(card), -34, -18.5, 21);
  paintSuit(ctx, suitOf(card), 35, -55, 17);
}

function paintCourt(ctx: Context2D, card: Card, figure: CanvasImageSource | undefined): void {
  const { x, y, width, height } = COURT_FIGURE;
  if (figure) {
    ctx.imageSmoothingQuality = 'high';
    ctx.drawImage(figure, x, y, width, height);
  } else {
    fill(ctx, '#f4e9c8', roundedRect(x, y, width, height, 2));
    paintSuit(ctx, suitOf(card), x + width / 2, y + height / 2, 46);
  }
  stroke(ctx, '#27407a', 0.8, roundedRect(x, y, width, height, 2));
}

/** The fine lines on a card's back. Each adds its `step`th line to a path. */
const BACK_PATTERNS: Record<BackPattern, (path: Path2D, step: number) => void> = {
  lattice(path, step) {
    const x = step * 11 - 99;
    path.addPath(new Path2D(`M${x - 60} -60l120 120M${x + 60} -60l-120 120`));
  },
  rings: (path, step) => path.addPath(ellipse(0, 0, 25 + step * 4.5)),
  rays(path, step) {
    const [x, y] = [80 * Math.cos((step * Math.PI) / 19), 80 * Math.sin((step * Math.PI) / 19)];
    path.addPath(new Path2D(`M${x} ${y}L${-x} ${-y}`));
  },
  waves: (path, step) => path.addPath(new Path2D(`M-39 ${step * 7 - 63}${'q6.5 7 13 0'.repeat(6)}`)),
};

export function paintBack(ctx: Context2D, { cardBack, accent, pattern, emblem }: Palette): void {
  const gold = accent(GOLD);
  paintPaper(ctx);
  const field = roundedRect(-44.5, -64.5, 89, 129, 4);
  fill(ctx, radial(ctx, 10, 80, cardBack('#98192d'), cardBack('#6a1120')), field);
  withSavedState(ctx, () => {
    ctx.clip(roundedRect(-39, -59, 78, 118, 2));
    const lines = new Path2D();
    for (let step = 0; step < 19; step++) BACK_PATTERNS[pattern](lines, step);
    stroke(ctx, accent('#e3c37a66'), 0.6, lines);
  });
  stroke(ctx, gold, 1, roundedRect(-39, -59, 78, 118, 2));
  fill(ctx, cardBack('#64101e'), ellipse(0, 0, 21));
  stroke(ctx, gold, 1.1, ellipse(0, 0, 21));
  stroke(ctx, accent('#e3c37a88'), 0.6, ellipse(0, 0, 18));
  paintSuit(ctx, emblem, 0, -0.5, 22, gold);
}

/** `lifted` is how far the dealer has turned up the corner, from 0 to 1. Its underside is blank. */
export function backPicture(size: number, lifted: number, palette: Palette): Picture {
  return cardSized(size, 0.09, (ctx) => {
    const fold = lifted * 52;
    const [x, y] = [50 - fold, 70 - fold];
    withSavedState(ctx, () => {
      if (fold > 0) ctx.clip(new Path2D(`M-70-90H70V${y - 20}L${x - 20} 90H-70Z`));
      paintShadow(ctx);
      paintBack(ctx, palette);
    });
    if (fold === 0) return;
    const tip = fold * 0.12;
    const flap = new Path2D(
      `M50 ${y}L${x} 70Q${x + tip} ${y + fold / 2} ${x + tip} ${y + tip}Q${x + fold / 2} ${y + tip} 50 ${y}Z`,
    );
    const curl = linear(ctx, [x, y, x + fold / 2, y + fold / 2], '#fff', '#fff', '#b9b3a2');
    withShadow(ctx, '#000000a0', 6, 2, () => fill(ctx, curl, flap));
  });
}

/** The light under each card of the hand whose turn it is. */
export function haloPicture(size: number): Picture {
  return cardSized(size, 0.26, (ctx) => {
    withShadow(ctx, '#ffe29a', 16, 0, () => fill(ctx, '#f6d987', roundedRect(-53.5, -73.5, 107, 147, 10.5)));
  });
}

/** The outline of a card, where the hand in the close-up belongs. */
export function vacancyPicture(size: number, { ink }: Palette): Picture {
  return cardSized(size, 0.09, (ctx) => {
    fill(ctx, '#00000030', cardOutline());
    stroke(ctx, ink('#f6d987'), 4, cardOutline());
    fill(ctx, ink('#f6d987'), new Path2D('M0-24 24 8H-24Z'));
  });
}

/** Paths, 100 tall, because the suit signs are in no Latin font subset. */
const OUTLINES: Record<Suit, string> = {
  S: 'M0-50C12-26 42-10 42 14 42 34 16 38 5 22 6 36 10 44 16 50H-16C-10 44-6 36-5 22-16 38-42 34-42 14-42-10-12-26 0-50Z',
  H: 'M0 48C-12 26-46 4-46-22-46-50-8-54 0-24 8-54 46-50 46-22 46 4 12 26 0 48Z',
  D: 'M0-52Q18-22 40 0 18 22 0 52-18 22-40 0-18-22 0-52Z',
  C: 'M0-50A22 22 0 0 1 16-12 22 22 0 1 1 5 18C6 36 10 44 16 50H-16C-10 44-6 36-5 18A22 22 0 1 1-16-12 22 22 0 0 1 0-50Z',
};

function inkOf(suit: Suit): string {
  return suit === 'H' || suit === 'D' ? '#c4202f' : '#15181d';
}

/** A negative size turns the sign upside down. */
export function paintSuit(
  ctx: Context2D,
  suit: Suit,
  x: number,
  y: number,
  size: number,
  ink = inkOf(suit),
): void {
  withSavedState(ctx, () => {
    ctx.translate(x, y);
    ctx.scale(size / 100, size / 100);
    fill(ctx, ink, new Path2D(OUTLINES[suit]));
  });
}
