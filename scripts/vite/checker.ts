import type { Plugin } from 'vite';

const COPY = '?checker';

/**
 * Gives the fairness checker its own copy of the engine, which it would otherwise share with fun mode in a
 * further file. A failed download can be tried again only for a module that is one file.
 */
export function checkerInOneFile(): Plugin {
  return {
    name: 'checker-in-one-file',
    apply: 'build',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^\.\.?\// },
      async handler(source, importer = '') {
        if (!importer.endsWith('client/fairness/checker.ts') && !importer.endsWith(COPY)) return null;
        const resolved = await this.resolve(source, importer);
        return resolved && /\/src\/(engine\/\w+|fairness\/(verify|shuffle))\.ts$/.test(resolved.id)
          ? resolved.id + COPY
          : resolved;
      },
    },
  };
}
