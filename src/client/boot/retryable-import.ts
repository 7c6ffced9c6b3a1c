let failureListener: (() => unknown) | undefined;

/** The one listener hears of each failed try of any module. */
export function onImportFailure(listener: () => unknown): void {
  failureListener = listener;
}

/**
 * Makes `() => import('./file.ts')` safe to call again after a failure. A browser remembers a failed import
 * for its address, so each further try adds a query. The build makes each such module one file, since a
 * failed dependency could not be renamed in this way.
 */
export function retryableImport<Module>(load: () => Promise<Module>): () => Promise<Module> {
  // Only the function's text has the name that the build gave the file, which lies beside this one.
  const file = /\bimport\(["'`](.+?)["'`]/.exec(String(load))?.[1];
  let failures = 0;
  let module: Promise<Module> | undefined;
  const loadAgain = (): Promise<Module> =>
    file ? (import(/* @vite-ignore */ `${file}?retry=${failures}`) as Promise<Module>) : load();
  return () =>
    (module ??= (failures > 0 ? loadAgain() : load()).catch((error: unknown) => {
      failures++;
      module = undefined;
      failureListener?.();
      throw error;
    }));
}
