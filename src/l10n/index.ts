// What the command line and the workbench share. All of it is pure, and runs in a browser.
export { checkLanguage } from './check.ts';
export { FileError, type Entry, type Reading, type ReadOptions, type Texts } from './entry.ts';
export type { Finding } from './finding.ts';
export { EXTENSIONS, MAX_BYTES, readTranslations, refuseOversize, writeTranslations } from './files.ts';
export { mergeTranslations, type Merged, type MergeOptions } from './merge.ts';
export { entriesOf, jsonOf, textsOf } from './texts.ts';
export { unitsOf, type Unit } from './units.ts';
