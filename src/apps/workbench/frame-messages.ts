import type { Translation } from '../../client/i18n/languages.ts';

/** What the workbench asks of the frame that shows the game. */
export interface RenderRequest extends Translation {
  readonly stateId: string;
  readonly width: number;
  readonly height: number;
  /** `hidden` lays the text out and measures it, but paints no table. */
  readonly show: 'plain' | 'outlined' | 'hidden';
}

export interface FitIssue {
  readonly kind: 'clipped' | 'overlapping' | 'tiny' | 'shrunk';
  readonly text: string;
  /** Absent for a bare amount. */
  readonly key: string | undefined;
  readonly detail: string;
}

export interface FitReport {
  readonly issues: readonly FitIssue[];
  /** Of the texts on show. */
  readonly keys: readonly string[];
}

export type RenderResponse = { readonly report: FitReport } | { readonly failure: string };

export const FRAME_READY = 'frame-ready';

/** Shrunken text is still whole, so it is only worth a look. */
export function isFitError({ kind }: FitIssue): boolean {
  return kind !== 'shrunk';
}
