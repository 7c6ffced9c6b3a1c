import type { Words } from '../i18n/words.ts';
import type { Layout } from '../layout/layout.ts';
import type { ChipSet } from './chip-set.ts';

/** All that a picture of the table depends on, beside what lies on it. */
export interface Setting {
  readonly layout: Layout;
  readonly words: Words;
  readonly chips: ChipSet;
}
