import { rankOf, suitOf, type Card } from '../../../engine/cards.ts';
import type { Palette } from '../../brand/palette.ts';
import { CARD_HEIGHT } from '../../layout/layout.ts';
import {
  apart,
  fill,
  GOLD,
  oval,
  rounded,
  sans,
  shaded,
  stroke,
  withShadow,
  type Brush,
  type Picture,
} from './brush.ts';
import { inkOf, paintSuit } from './suits.ts';

// A card is drawn 100 wide and 140 tall, about its middle.

export const FIGURE = { x: -20, y: -37, width: 64, height: 101 };

function outline(): Path2D {
  return rounded(-50, -70, 100, 140, 7.5);
}

function cardSized(size: number, margin: number, draw: (brush: Brush) => void): Picture {
  return {
    width: size * (1 + 2 * margin),
    height: size * (CARD_HEIGHT + 2 * margin),
    paint(brush) {
      brush.scale(size / 100, size / 100);
      draw(brush);
    },
  };
}

function paintShadow(brush: Brush): void {
  withShadow(brush, '#00000080', 5, 1.6, () => fill(brush, '#fff', outline()));
}

function paintPaper(brush: Brush): void {
  fill(brush, shaded(brush.createLinearGradient(-50, -70, 50, 70), '#ffffff', '#f3efe4'), outline());
  stroke(brush, '#00000038', 0.6, outline());
}

export function facePicture(card: Card, size: number, figure: CanvasImageSource | undefined): Picture {
  return cardSized(size, 0.09, (brush) => {
    paintShadow(brush);
    paintPaper(brush);
    paintIndex(brush, card);
    if ('JQK'.includes(rankOf(card))) paintCourt(brush, card, figure);
    // One large pip reads at any size, where ten small ones blur.
    else paintSuit(brush, suitOf(card), 10, 18, 60);
  });
}

function paintIndex(brush: Brush, card: Card): void {
  const rank = rankOf(card);
  brush.font = sans(700, 37);
  brush.textAlign = 'center';
  brush.fillStyle = inkOf(suitOf(card));
  brush.fillText(rank === 'T' ? '10' : rank, -34, -37.5, 26);
  paintSuit(brush, suitOf(card), -34, -18.5, 21);
  paintSuit(brush, suitOf(card), 35, -55, 17);
}

function paintCourt(brush: Brush, card: Card, figure: CanvasImageSource | undefined): void {
  const { x, y, width, height } = FIGURE;
  if (figure) {
    brush.imageSmoothingQuality = 'high';
    brush.drawImage(figure, x, y, width, height);
  } else {
    fill(brush, '#f4e9c8', rounded(x, y, width, height, 2));
    paintSuit(brush, suitOf(card), x + width / 2, y + height / 2, 46);
  }
  stroke(brush, '#27407a', 0.8, rounded(x, y, width, height, 2));
}

export function paintBack(brush: Brush, { cardBack, accent }: Palette): void {
  const gold = accent(GOLD);
  paintPaper(brush);
  const field = rounded(-44.5, -64.5, 89, 129, 4);
  fill(
    brush,
    shaded(brush.createRadialGradient(0, 0, 10, 0, 0, 80), cardBack('#98192d'), cardBack('#6a1120')),
    field,
  );
  apart(brush, () => {
    brush.clip(rounded(-39, -59, 78, 118, 2));
    const lattice = new Path2D();
    for (let x = -99; x <= 99; x += 11) {
      for (const lean of [-60, 60]) {
        lattice.moveTo(x - lean, -60);
        lattice.lineTo(x + lean, 60);
      }
    }
    stroke(brush, accent('#e3c37a55'), 0.6, lattice);
  });
  stroke(brush, gold, 1, rounded(-39, -59, 78, 118, 2));
  fill(brush, cardBack('#64101e'), oval(0, 0, 21));
  stroke(brush, gold, 1.1, oval(0, 0, 21));
  stroke(brush, accent('#e3c37a88'), 0.6, oval(0, 0, 18));
  paintSuit(brush, 'S', 0, -0.5, 22, gold);
}

/** `lifted` is how far the dealer has turned up the corner, from 0 to 1. Its underside is blank. */
export function backPicture(size: number, lifted: number, palette: Palette): Picture {
  return cardSized(size, 0.09, (brush) => {
    const fold = lifted * 52;
    const [x, y] = [50 - fold, 70 - fold];
    apart(brush, () => {
      if (fold > 0) brush.clip(new Path2D(`M-70-90H70V${y - 20}L${x - 20} 90H-70Z`));
      paintShadow(brush);
      paintBack(brush, palette);
    });
    if (fold === 0) return;
    const tip = fold * 0.12;
    const flap = new Path2D(
      `M50 ${y}L${x} 70Q${x + tip} ${y + fold / 2} ${x + tip} ${y + tip}Q${x + fold / 2} ${y + tip} 50 ${y}Z`,
    );
    const curl = shaded(
      brush.createLinearGradient(x, y, x + fold / 2, y + fold / 2),
      '#fff',
      '#fff',
      '#b9b3a2',
    );
    withShadow(brush, '#000000a0', 6, 2, () => fill(brush, curl, flap));
  });
}

/** The light under each card of the hand whose turn it is. */
export function haloPicture(size: number): Picture {
  return cardSized(size, 0.26, (brush) => {
    withShadow(brush, '#ffe29a', 16, 0, () => fill(brush, '#f6d987', rounded(-53.5, -73.5, 107, 147, 10.5)));
  });
}
