import type { Table } from '../../../protocol/replies.ts';
import type { Words } from '../../i18n/words.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Brush } from './brush.ts';
import { paintBoxes, paintFelt, paintRail } from './felt.ts';
import { paintShoe, paintSign } from './furniture.ts';
import { paintPrint } from './print.ts';

/** All that never moves, as one picture: a frame then costs one quad, whatever is in it. */
export function paintBackdrop(brush: Brush, layout: Layout, words: Words, table: Table): void {
  paintFelt(brush, layout);
  paintPrint(brush, layout.print, words, table.rules);
  paintBoxes(brush, layout);
  paintRail(brush, layout);
  paintSign(brush, layout, words, table.limits);
  paintShoe(brush, layout);
}
