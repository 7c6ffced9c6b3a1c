import type { CSSProperties } from 'preact';
import type { Game } from '../game/game.ts';
import type { SessionChoices } from '../game/session-choices.ts';
import type { GameState } from '../game/state.ts';
import type { Translator } from '../i18n/translator.ts';
import type { Rect } from '../layout/geometry.ts';
import type { Layout } from '../layout/layout.ts';

export type GameActions = Pick<
  Game,
  | 'press'
  | 'lockControls'
  | 'placeChip'
  | 'toggleEnlarged'
  | 'pickChip'
  | 'scrollChips'
  | 'askForHint'
  | 'playBack'
  | 'endPlayback'
> & { readonly session: Pick<SessionChoices, keyof SessionChoices> };

export interface TableProps {
  readonly state: GameState;
  readonly game: GameActions;
  readonly translator: Translator;
  readonly layout: Layout;
}

/** Left and top whatever the language: the table itself is never mirrored. */
export function rectStyle({ x, y, width, height }: Rect): CSSProperties {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}
