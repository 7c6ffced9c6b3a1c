import type { Translation } from '../../client/i18n/languages.ts';
import type { Rect } from '../../client/layout/geometry.ts';
import type { Variant } from './states/builders.ts';

/** What the workbench asks of a frame that shows the game or the lobby. */
export interface Frame {
  render(request: RenderRequest): Promise<FitReport>;
  /** Where the texts of the last render are now. Those that are scrolled out of sight are left out. */
  locate(): PlacedText[];
  /** Scrolls to a text, if the last render has it. */
  reveal(key: string): void;
}

/** A frame sends this to its own iframe element, with its `Frame` as the detail. */
export const FRAME_READY = 'frame-ready';

export interface RenderRequest extends Variant {
  readonly translation: Translation;
  readonly stateId: string;
  readonly width: number;
  readonly height: number;
  /** Without it the text is laid out and measured, but no table is painted. */
  readonly paint: boolean;
}

export interface FitIssue {
  readonly kind: 'clipped' | 'overlapping' | 'tiny' | 'shrunk';
  readonly text: string;
  /** Absent for a bare amount. */
  readonly key: string | undefined;
  readonly isChipFace: boolean;
  readonly detail: string;
}

export interface FitReport {
  readonly issues: readonly FitIssue[];
  /** The keys of the texts on show, each plural in the form that it took. */
  readonly shown: readonly string[];
  /** Those that only a screen reader gets. */
  readonly spoken: readonly string[];
  /** Every key that was asked for. No edit of another can change this report. */
  readonly used: readonly string[];
}

export interface PlacedText {
  /** Its own first, and then those of the texts that were set into it. */
  readonly keys: readonly string[];
  readonly issue: FitIssue['kind'] | undefined;
  readonly bounds: Rect;
  /** What its letters cover, which on an arc is much less than its bounds. */
  readonly rects: readonly Rect[];
}

/** Shrunken text is still whole, so it is only worth a look. */
export function isFitError({ kind }: Pick<FitIssue, 'kind'>): boolean {
  return kind !== 'shrunk';
}
