import { useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../client/boot/fatal-error.ts';

export interface AsyncResult<Value> {
  /** The last that was had, which stays while the next is on its way and if it fails. */
  readonly value: Value | undefined;
  readonly failure: string | undefined;
  /** Whether the task for the present inputs has ended. */
  readonly done: boolean;
}

type Task<Value> = (isCurrent: () => boolean, onProgress: (value: Value) => void) => Promise<Value>;

/** Runs a task again whenever an input changes, and drops the results of older runs. */
export function useAsync<Value>(
  task: Task<Value> | undefined,
  inputs: readonly unknown[],
  delayMs = 0,
): AsyncResult<Value> {
  const [last, setLast] = useState<{ value?: Value; failure?: string; forInputs?: readonly unknown[] }>({});
  useLayoutEffect(() => {
    let isCurrent = true;
    const run = (): void =>
      void task?.(
        () => isCurrent,
        (value) => isCurrent && setLast({ value }),
      ).then(
        (value) => isCurrent && setLast({ value, forInputs: inputs }),
        (error: unknown) =>
          isCurrent && setLast(({ value }) => ({ value, failure: messageOf(error), forInputs: inputs })),
      );
    const timer = setTimeout(run, delayMs);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, inputs);
  const done = last.forInputs?.every((input, index) => input === inputs[index]) ?? false;
  return { value: last.value, failure: done ? last.failure : undefined, done };
}
