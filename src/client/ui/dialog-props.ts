import type { ComponentChildren } from 'preact';
import type { Coach } from '../coach/coach.ts';
import type { HistorySource } from '../fairness/checker.ts';
import type { Failure } from '../fairness/failure.ts';
import type { Settings } from '../game/settings.ts';
import type { ExitLinks } from '../host/exit-links.ts';
import type { TableProps } from './props.ts';

/** What the dialogs' frame and their deferred contents both take. */
export interface PageProps extends TableProps {
  readonly settings: Settings;
  readonly onSettings: (change: Partial<Settings>) => void;
  /** Present where a server deals, which is also where a shuffle can be checked. */
  readonly history: HistorySource | undefined;
  /** Why a round failed its check, until the player has read it. */
  readonly alarm: Failure | null;
  readonly onAlarmRead: () => void;
  readonly coach: Pick<Coach, 'review'>;
  readonly exitLinks: ExitLinks;
  /** The player has left at a reality check, and there is no lobby to go to. */
  readonly onLeft: () => void;
  /** Buttons for the tools that a narrow toolbar has no room for. The settings show them. */
  readonly moreTools?: ComponentChildren;
  readonly languages: readonly string[];
  /** For this page only. */
  readonly onLanguage: (code: string) => void;
  /** The player's own choice, which is remembered. Resolves to whether the language came. */
  readonly onChooseLanguage: (code: string) => Promise<boolean>;
}
