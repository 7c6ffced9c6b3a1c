import { FORESHORTENING } from '../../layout/layout.ts';
import type { ChipFace } from '../pieces.ts';
import {
  apart,
  BRIGHT_GOLD,
  fill,
  fitFont,
  GOLD,
  oval,
  sans,
  shaded,
  stroke,
  TO_BASELINE,
  TURN,
  withShadow,
  write,
  type Brush,
  type Picture,
} from './brush.ts';
import { paintSuit } from './suits.ts';

// A chip is drawn 100 across, about the middle of its face.

const SPOTS = 8;
const THICKNESS = 9;

/** How high any stack may rise, so that it stays clear of the cards above it. */
const HEADROOM = 34;

function coloursOf({ colour }: ChipFace): { body: string; spot: string } {
  const lightness = ((colour >> 16) * 3 + ((colour >> 8) & 255) * 6 + (colour & 255)) / 2550;
  const spot = lightness > 0.72 ? '#2a56a8' : lightness < 0.15 ? GOLD : '#fbf8f0';
  return { body: `#${colour.toString(16).padStart(6, '0')}`, spot };
}

function paintSpots(brush: Brush, colour: string, twist: number, radius: number, width: number): void {
  const spots = new Path2D();
  for (let spot = 0; spot < SPOTS; spot++) {
    const angle = twist + (spot * TURN) / SPOTS;
    spots.moveTo(radius * Math.cos(angle), radius * Math.sin(angle));
    spots.arc(0, 0, radius, angle, angle + 0.3);
  }
  stroke(brush, colour, width, spots);
}

function paintEdge(brush: Brush, chip: ChipFace, twist: number, depth: number): void {
  const { body, spot } = coloursOf(chip);
  const side = new Path2D(`M-50 0V${depth}A50 50 0 0 0 50 ${depth}V0Z`);
  fill(brush, body, side);
  for (let index = 0; index < SPOTS; index++) {
    const angle = (twist + (index * TURN) / SPOTS) % TURN;
    if (angle + 0.3 > Math.PI) continue;
    const [x1, y1] = [50 * Math.cos(angle), 50 * Math.sin(angle)];
    const [x2, y2] = [50 * Math.cos(angle + 0.3), 50 * Math.sin(angle + 0.3)];
    fill(brush, spot, new Path2D(`M${x1} ${y1}v${depth}L${x2} ${y2 + depth}v${-depth}Z`));
  }
  fill(brush, shaded(brush.createLinearGradient(-50, 0, 50, 0), '#00000099', '#00000038', '#000000aa'), side);
  stroke(brush, '#00000066', 1, side);
}

function paintChip(brush: Brush, chip: ChipFace, twist: number, depth: number): void {
  const { body, spot } = coloursOf(chip);
  paintEdge(brush, chip, twist, depth);
  fill(brush, body, oval(0, 0, 50));
  paintSpots(brush, spot, twist, 44, 12);
}

function paintInlay(brush: Brush, chip: ChipFace): void {
  const { body, spot } = coloursOf(chip);
  apart(brush, () => {
    brush.setLineDash([3.7, 3.7]);
    stroke(brush, spot, 1.3, oval(0, 0, 35.3));
  });
  fill(brush, shaded(brush.createLinearGradient(-30, -50, 30, 50), '#ffffff40', '#00000030'), oval(0, 0, 50));
  fill(brush, shaded(brush.createLinearGradient(0, -32, 0, 32), '#fffdf6', '#e6dfcb'), oval(0, 0, 32));
  stroke(brush, '#00000055', 1.2, oval(0, 0, 32));
  stroke(brush, '#ffffff40', 1.2, oval(0, 0, 49.3));
  if (chip.label === '') {
    paintSuit(brush, 'S', 0, 0, 34, body);
    return;
  }
  const size = fitFont(brush, (px) => sans(700, px), 38, chip.label, 55);
  brush.textAlign = 'center';
  brush.fillStyle = '#17181c';
  write(brush, chip.label, 0, size * TO_BASELINE);
}

/** A stack is placed by its lowest chip. */
export function stackPicture(chips: readonly ChipFace[], size: number): Picture {
  const step = Math.min(THICKNESS, HEADROOM / (chips.length - 1));
  return {
    width: size * 1.3,
    height: size * 1.6,
    paint(brush) {
      brush.scale(size / 100, (size / 100) * FORESHORTENING);
      withShadow(brush, '#000000b0', 8, 3, () => fill(brush, '#000', oval(0, THICKNESS, 48)));
      chips.forEach((chip, level) => {
        apart(brush, () => {
          brush.translate(level === 0 ? 0 : Math.sin(level * 2.4) * 2, -level * step);
          paintChip(brush, chip, 0.24 + level * 0.53, THICKNESS);
          if (level === chips.length - 1) paintInlay(brush, chip);
        });
      });
    },
  };
}

export function railChipPicture(chip: ChipFace, picked: boolean, size: number): Picture {
  return {
    width: size * 1.6,
    height: size * 1.6,
    paint(brush) {
      brush.scale(size / 100, size / 100);
      if (picked) withShadow(brush, '#ffdc8a', 22, 0, () => fill(brush, BRIGHT_GOLD, oval(0, 3, 54.5, 57.5)));
      else withShadow(brush, '#000000d0', 10, 5, () => fill(brush, '#000', oval(0, 6, 49)));
      paintChip(brush, chip, 0.24, 6);
      paintInlay(brush, chip);
    },
  };
}
