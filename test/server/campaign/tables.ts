import { TITLE_NAMES } from '../../../src/config/titles.ts';

const periods = { unfinishedHours: 4 / 3600 };

/** Every title, and one table with the rules that no title has. */
export const TABLES = {
  ...Object.fromEntries(TITLE_NAMES.map((game) => [game, { game, periods }])),
  mixed: {
    game: 'multihand',
    rules: { holeCard: false, blackjackPays: '6:5', splitHands: 3, resplitAces: true },
    periods,
  },
};

/** Hub88 may not sit at an operator's tables, so it has copies. The operators share theirs. */
export const forHub88 = (name) => `hub88-${name}`;
