// What the command line and the workbench share. All of it runs in a browser.
export * from './check.ts';
export { recogniseLanguage, type Doubt } from './doubts.ts';
export * from './entry.ts';
export * from './files.ts';
export { writeJson } from './formats/json.ts';
export { isSameLanguage } from './language.ts';
export * from './layers.ts';
export * from './merge.ts';
export { unitsOf } from './units.ts';
