import type { Rules } from '../../engine/rules.ts';
import { advise } from '../../odds/advice.ts';
import { exactReturn } from '../../odds/return.ts';
import { review } from '../coach/grading.ts';

const TASKS = { advise, review, mainGameReturn: (rules: Rules): number => exactReturn(rules).rtp };

export type Tasks = typeof TASKS;

addEventListener('message', ({ data: [name, ...inputs] }: MessageEvent<[keyof Tasks, ...unknown[]]>) =>
  postMessage((TASKS[name] as (...inputs: unknown[]) => unknown)(...inputs)),
);
