import type { Chance } from './chance.ts';
import type { Samples } from './clip.ts';

/** One performance of an effect, while it is being put together. */
export interface Take {
  readonly rate: number;
  readonly chance: Chance;
  readonly add: (sound: Samples, time: number, gain: number) => void;
}
