import { DIALOGS } from './dialogs.ts';
import { COVERS, NOTICES, REFUSALS } from './messages.ts';
import type { Situation } from './situation.ts';
import { BETTING, PLAY, RESULTS } from './table.ts';

export const GROUPS: Readonly<Record<string, readonly Situation[]>> = {
  Betting: BETTING,
  'Offers and play': PLAY,
  Results: RESULTS,
  Dialogs: DIALOGS,
  Notices: NOTICES,
  'Server refusals': REFUSALS,
  'Loading and errors': COVERS,
};

export const SITUATIONS = Object.values(GROUPS).flat();
