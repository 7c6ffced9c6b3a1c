import type { Look } from '../look.ts';
import type { Brush } from './brush.ts';
import { paintBoxes, paintFelt, paintLogo, paintRail } from './felt.ts';
import { paintShoe, paintSign } from './furniture.ts';
import { paintPrint } from './print.ts';

/** All that never moves, as one picture: a frame then costs one quad, whatever is in it. */
export function paintBackdrop(brush: Brush, look: Look): void {
  for (const paint of [paintFelt, paintLogo, paintPrint, paintBoxes, paintRail, paintSign, paintShoe])
    paint(brush, look);
}
