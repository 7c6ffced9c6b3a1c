import type { Table } from '../../config/table.ts';
import type { Palette } from '../brand/palette.ts';
import type { Words } from '../i18n/words.ts';
import type { Layout } from '../layout/layout.ts';

/** All that the empty table is painted from. */
export interface Look {
  readonly table: Table;
  readonly words: Words;
  readonly layout: Layout;
  readonly pixelRatio: number;
  readonly palette: Palette;
  readonly logo?: HTMLImageElement;
}
