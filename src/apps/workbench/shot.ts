import type { Translation } from '../../client/i18n/languages.ts';

/** What the bench asks of a stage. */
export interface Shot extends Translation {
  readonly situation: string;
  readonly width: number;
  readonly height: number;
  /** `unseen` lays the text out and measures it, but paints no table. */
  readonly show: 'plain' | 'outlined' | 'unseen';
}

export interface Flag {
  readonly kind: 'clipped' | 'overlapping' | 'tiny' | 'shrunk';
  readonly text: string;
  /** Absent for a bare amount. */
  readonly key: string | undefined;
  readonly detail: string;
}

export interface Report {
  readonly flags: readonly Flag[];
  /** Of the texts on show. */
  readonly keys: readonly string[];
}

export type Answer = { readonly report: Report } | { readonly failure: string };

export const STAGE_READY = 'stage-ready';

/** Shrunken text is still whole, so it is only worth a look. */
export function isFault({ kind }: Flag): boolean {
  return kind !== 'shrunk';
}
