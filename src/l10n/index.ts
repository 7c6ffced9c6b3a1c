// What the command line and the workbench share. All of it runs in a browser.
export { checkLanguage, checkTexts, countUntranslated, type Finding } from './check.ts';
export { FileError, type Entry, type ReadOptions } from './entry.ts';
export {
  EXTENSIONS,
  MAX_BYTES,
  readLanguageFile,
  readTranslations,
  refuseOversize,
  writeTranslations,
} from './files.ts';
export { writeJson } from './formats/json.ts';
export { mergeTranslations, type MergeOptions } from './merge.ts';
export { unitsOf } from './units.ts';
