import { useLayoutEffect, useState } from 'preact/hooks';

export interface Outcome<Value> {
  /** The last that was had, which stays while the next is on its way and if it fails. */
  readonly value: Value | undefined;
  readonly failure: string | undefined;
  /** Whether the work for the present inputs has ended. */
  readonly done: boolean;
}

type Work<Value> = (wanted: () => boolean, soFar: (value: Value) => void) => Promise<Value>;

/** Does some work anew whenever an input changes, and drops what comes of older work. */
export function useOutcome<Value>(work: Work<Value> | undefined, inputs: readonly unknown[]): Outcome<Value> {
  const [last, setLast] = useState<{ value?: Value; failure?: string; of?: readonly unknown[] }>({});
  useLayoutEffect(() => {
    let wanted = true;
    work?.(
      () => wanted,
      (value) => wanted && setLast({ value }),
    ).then(
      (value) => wanted && setLast({ value, of: inputs }),
      (error: unknown) => {
        const failure = error instanceof Error ? error.message : String(error);
        if (wanted) setLast(({ value }) => ({ value, failure, of: inputs }));
      },
    );
    return () => (wanted = false);
  }, inputs);
  const done = last.of?.every((input, index) => input === inputs[index]) ?? false;
  return { value: last.value, failure: done ? last.failure : undefined, done };
}
