import type { Rules } from '../../engine/rules.ts';
import type { RoundView } from '../../engine/view.ts';
import { advise } from '../../odds/advice.ts';
import { exactReturn } from '../../odds/return.ts';

/** With a view it asks for advice, and without one for the main game's return. */
type Question = readonly [Rules, RoundView?];

addEventListener('message', ({ data: [rules, view] }: MessageEvent<Question>) =>
  postMessage(view ? advise(rules, view) : exactReturn(rules).rtp),
);
