import type { Plugin } from 'vite';
import { writeCourts } from './courts.ts';
import { fontLicences, writeFonts } from './fonts.ts';

const FOLDER = '.generated';

/** Makes, before each build, what the page takes from licensed packages. None of it is committed. */
export function generated(): Plugin {
  return {
    name: 'generated',
    async buildStart() {
      writeCourts(`${FOLDER}/courts`);
      await writeFonts(FOLDER);
    },
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'font-licenses.txt', source: fontLicences() });
    },
  };
}
