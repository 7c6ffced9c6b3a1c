import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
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

/** A ref for a list, which scrolls to one of its items whenever an input changes. The page itself stays put. */
export function useScrollTo<List extends Element>(
  item: string,
  inputs: readonly unknown[],
): RefObject<List | null> {
  const list = useRef<List>(null);
  useLayoutEffect(() => {
    const [outer, inner] = [list.current, list.current?.querySelector(item)].map((box) =>
      box?.getBoundingClientRect(),
    );
    if (outer && inner)
      list.current?.scrollBy(0, Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom)));
  }, inputs);
  return list;
}
