import { basename } from 'node:path';
import { rolldown } from 'rolldown';
import type { Plugin, Rolldown } from 'vite';
import { BUILD_TARGET } from '../oldest-browsers.js';

type Chunks = ReadonlyMap<string, Rolldown.OutputChunk>;

/**
 * Makes each module that the page imports later into one file, with its styles and its own copy of any code
 * that the first load lacks. A failed download can be tried again only for a module that is one file: see
 * boot/retryable-import.ts. So two such modules share no variables but those of the first load.
 */
export function deferredInOneFile(): Plugin {
  return {
    name: 'deferred-in-one-file',
    apply: 'build',
    async generateBundle(_options, bundle) {
      const all = Object.values(bundle).filter((file) => file.type === 'chunk');
      const firstLoad = withImports(
        all,
        all.filter(({ isEntry }) => isEntry),
      );
      const later = all.filter((chunk) => !firstLoad.includes(chunk));
      const chunks: Chunks = new Map(later.map((chunk) => [`./${basename(chunk.fileName)}`, chunk]));
      const stylesOf = (parts: readonly Rolldown.OutputChunk[]): string[] =>
        parts.flatMap(({ viteMetadata }) => [...(viteMetadata?.importedCss ?? [])]);

      const joined = await Promise.all(
        later
          .filter(({ isDynamicEntry }) => isDynamicEntry)
          .map(async (entry) => {
            const parts = withImports(later, [entry]).reverse();
            const code = parts.length > 1 ? await joinChunks(entry, chunks) : entry.code;
            const css = stylesOf(parts).map((name) => String((bundle[name] as Rolldown.OutputAsset).source));
            return { entry, code: code + addingStyles(css.join('')) };
          }),
      );

      const unused = [
        ...stylesOf(later),
        ...later.flatMap((chunk) => (chunk.isDynamicEntry ? [] : chunk.fileName)),
      ];
      for (const name of unused) Reflect.deleteProperty(bundle, name);
      for (const { entry, code } of joined) {
        entry.code = code;
        entry.imports = firstLoad.map(({ fileName }) => fileName);
        entry.viteMetadata?.importedCss.clear();
      }
    },
  };
}

/** The chunks, followed by those of `among` that they import, however indirectly. */
function withImports(
  among: readonly Rolldown.OutputChunk[],
  chunks: readonly Rolldown.OutputChunk[],
): Rolldown.OutputChunk[] {
  const found = new Set(chunks);
  for (const { imports } of found) {
    for (const chunk of among) if (imports.includes(chunk.fileName)) found.add(chunk);
  }
  return [...found];
}

async function joinChunks(entry: Rolldown.OutputChunk, chunks: Chunks): Promise<string> {
  const build = await rolldown({
    input: `./${basename(entry.fileName)}`,
    makeAbsoluteExternalsRelative: false,
    transform: { target: BUILD_TARGET },
    plugins: {
      name: 'built-chunks',
      resolveId: (id, _importer, { kind }) =>
        kind !== 'dynamic-import' && chunks.has(id) ? `\0${id}` : { id, external: true },
      load: (id) => chunks.get(id.slice(1))?.code,
    },
  });
  const { output } = await build.generate({ minify: true });
  await build.close();
  return output[0].code;
}

/** To the page's style sheet, since the content security policy refuses a new `<style>`. */
function addingStyles(css: string): string {
  if (css === '') return '';
  const rule = JSON.stringify(`@media all{${css}}`);
  return `\n{const{sheet}=document.getElementById("styles");sheet.insertRule(${rule},sheet.cssRules.length)}`;
}
