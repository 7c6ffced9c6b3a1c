import * as v from 'valibot';
import { SettingsSchema } from '../../../client/game/settings.ts';
import type { SceneContext } from '../../../client/scene/context.ts';
import type { AppProps } from '../../../client/ui/app.tsx';
import { HistoryEntry } from '../../../client/ui/history-entry.tsx';
import type { Arrangement } from '../situations/situation.ts';

const nothing = (): void => undefined;

/** The controls of a game that stands still. */
export function propsFor({ state, props }: Arrangement, { words, layout, palette }: SceneContext): AppProps {
  return {
    mode: 'fun',
    state,
    game: {
      press: nothing,
      placeChip: nothing,
      pickChip: nothing,
      scrollChips: nothing,
      askForHint: nothing,
      playBack: nothing,
      endPlayback: nothing,
      acknowledgeRealityCheck: nothing,
    },
    translator: words,
    layout,
    palette,
    reconnecting: false,
    alarm: null,
    onAlarmRead: nothing,
    history: undefined,
    loadHistoryEntry: () => Promise.resolve({ HistoryEntry }),
    // Both ways out, which leaves the bar the least room.
    exitLinks: { available: ['cashier', 'exit'], follow: nothing, onLink: (event) => event.preventDefault() },
    settings: v.parse(SettingsSchema, {}),
    onSettings: nothing,
    languages: [words.language],
    onLanguage: nothing,
    onChooseLanguage: () => Promise.resolve(false),
    ...props,
  };
}
