import type { Rules } from '../../engine/rules.ts';
import type { RoundView } from '../../engine/view.ts';
import { advise } from '../../odds/advice.ts';

export type Position = readonly [Rules, RoundView];

addEventListener('message', ({ data }: MessageEvent<Position>) => postMessage(advise(...data)));
