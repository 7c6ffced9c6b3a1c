import { isUtf8 } from 'node:buffer';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { Command, InvalidArgumentError, Option } from 'commander';
import { FileError, type Entry, type ReadOptions } from '../l10n/entry.ts';
import type { XliffVersion } from '../l10n/formats/xliff.ts';
import type { Change, Finding, LanguageState, MergeOptions, MergeResult } from '../l10n/index.ts';
import { DEFAULT_LANGUAGE, knownLanguage } from '../locale/language.ts';
import { languageChain, type Layer } from '../locale/layers.ts';
import type { Texts } from '../locale/texts.ts';
import { notBlank } from './options.ts';
import { counted, printable } from './output.ts';

const LANGUAGE_FILE = /^([a-z]{2,3}(?:[-_].+)?)\.json$/i;

/** The package's own languages. */
const SHIPPED = fileURLToPath(new URL('../../../locales', import.meta.url));

/** The formats' libraries load only when they are used, so that other commands do not wait for them. */
const loadL10n = (): Promise<typeof import('../l10n/index.ts')> => import('../l10n/index.ts');

interface Options
  extends Omit<ReadOptions, 'language'>, Pick<MergeOptions, 'acceptReview' | 'acceptOutdated' | 'force'> {
  readonly dir: string;
  readonly xliff?: XliffVersion;
  readonly strict?: boolean;
  readonly dryRun?: boolean;
}

export function localeCommand(): Command {
  const locale = new Command('locale')
    .description('export, import and check translations')
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table locale export hu hu.xlsx\n  blackjack-table locale import hu hu.xlsx',
    );
  const fileCommand = (name: string): Command =>
    locale
      .command(name)
      .argument('<lang>', 'a language code, such as hu or pt-BR', parseLanguage)
      .argument('<file>', 'a .xlf, .po, .csv, .xlsx or .json file')
      .addOption(dirOption());
  fileCommand('export')
    .description('write a file for a translator, with the English, notes and limits')
    .addOption(new Option('--xliff <version>', 'the XLIFF version').choices(['1.2', '2.0']).default('1.2'))
    .action(reportingFileErrors(exportLanguage));
  fileCommand('import')
    .description("take a translator's file into a language, new or old")
    .option(
      '--encoding <name>',
      'the code page of a file that is not Unicode, such as windows-1250',
      notBlank,
    )
    .option('--column <name>', "the translations' column, by its heading or its letter", notBlank)
    .option('--sheet <name>', "the workbook's sheet", notBlank)
    .option('--ignore-language', 'take a file that says it is in another language')
    .option('--accept-review', 'take entries that are marked for review')
    .option('--accept-outdated', 'take entries whose English has changed since the export')
    .option('--strict', 'change nothing, and fail, if any entry would be left out')
    .option('--force', 'take a file that looks wrong as a whole')
    .option('--dry-run', 'show what would change, and write nothing')
    .action(reportingFileErrors(importLanguage));
  locale
    .command('check')
    .description('name each fault in every language, with its fix')
    .addOption(dirOption())
    .action(reportingFileErrors(checkLanguages));
  return locale;
}

function dirOption(): Option {
  return new Option('--dir <dir>', 'the folder of LANG.json files').default('locales').argParser(notBlank);
}

function parseLanguage(text: string): string {
  const code = knownLanguage(text);
  if (code) return code;
  throw new InvalidArgumentError('It must be the code of a known language, such as hu or pt-BR.');
}

function reportingFileErrors<Args extends unknown[]>(
  action: (...args: Args) => Promise<void>,
): typeof action {
  return (...args) =>
    action(...args).catch((error: unknown) => {
      if (!(error instanceof FileError)) throw error;
      // Exiting at once would cut off a long report that is still on its way down a pipe.
      console.error(printable(error.message));
      process.exitCode = 1;
    });
}

async function exportLanguage(code: string, file: string, { dir, xliff }: Options): Promise<void> {
  const { countUntranslated, translatedTexts, writeTranslations } = await loadL10n();
  if (resolve(dirname(file)) === resolve(dir) && LANGUAGE_FILE.test(basename(file))) {
    throw new FileError(`${file} would take the place of a language. Export to another folder.`);
  }
  const state = await readState(dir, await codeInUse(dir, code));
  const { english, language } = state;
  const current = translatedTexts(state);
  await namingFile(file, async () =>
    writeFile(file, await writeTranslations(file, { english, language, current, xliff })),
  );
  const left = `${counted(countUntranslated(english, language, current), 'text')} to translate`;
  const isNew = !state.others.some((layer) => layer.language === language);
  console.log(`Wrote ${file}, with ${left}.${isNew ? ` ${language} is new to ${dir}.` : ''}`);
}

async function importLanguage(code: string, file: string, options: Options): Promise<void> {
  const { countUntranslated, mergeTranslations, readTranslations, translatedTexts, unitsOf, writeJson } =
    await loadL10n();
  const { dir, strict, dryRun } = options;
  const state = await readState(dir, await codeInUse(dir, code));
  const { english, language, current, inherited } = state;
  const parsed = await namingFile(file, async () =>
    readTranslations(file, await readFile(file), { ...options, language }),
  );
  const result = mergeTranslations(parsed, { ...options, ...state });
  const { texts, changes, leftOut, warnings, doubts } = result;
  if (dryRun) changes.forEach(printChange);
  // The faults of single entries would bury the cause, and advise the wrong fixes.
  for (const { message } of doubts) console.error(printable(`${file}: ${message}`));
  if (doubts.length > 0) throw new FileError(refusalOf(result, dryRun));
  for (const finding of leftOut) console.error(formatFinding(file, finding, 'Left out. '));
  for (const finding of warnings) console.error(formatFinding(file, finding));
  const units = unitsOf(english, language);
  if (!parsed.entries.some(({ key }) => units.has(key))) {
    throw new FileError(
      `${file} holds none of the game's keys, so nothing was changed. Start from an export.`,
    );
  }
  const refused = counted(leftOut.length, 'entry', 'entries');
  if (strict && leftOut.length > 0)
    throw new FileError(`${refused} would be left out, so nothing was changed.`);
  const target = fileOf(dir, language);
  const isNew = !existsSync(target);
  const changed = Object.keys({ ...current, ...texts }).filter((key) => texts[key] !== current[key]);
  if (!dryRun) {
    if (isNew || changed.length > 0) await namingFile(target, () => writeFile(target, writeJson(texts)));
    changes.forEach(printChange);
  }
  const left = countUntranslated(english, language, translatedTexts({ current: texts, inherited }));
  const done = `${counted(changed.length, 'text')} ${isNew ? 'in a new file' : 'changed'}`;
  console.log(`${target}: ${done}, ${refused} left out, ${counted(left, 'text')} still to translate.`);
  if (dryRun) console.log('This was a dry run, so nothing was written.');
}

function printChange({ key, before, after }: Change): void {
  const lines = [key, ...(before === undefined ? [] : [`  - ${before}`]), `  + ${after}`];
  console.log(lines.map(printable).join('\n'));
}

function refusalOf({ changes, doubts }: MergeResult, dryRun = false): string {
  const flag = doubts.some(({ override }) => override === 'force') ? '--force' : '--ignore-language';
  const replaced = changes.filter(({ before }) => before !== undefined).length;
  const effect = `make ${counted(changes.length, 'change')}, and replace ${counted(replaced, 'translation')}`;
  const look = dryRun
    ? 'Use it only if every change above is right.'
    : 'See the changes first with --dry-run.';
  return `Nothing was changed. With ${flag}, the file would ${effect}. ${look}`;
}

async function checkLanguages({ dir }: Options): Promise<void> {
  if (!existsSync(dir))
    throw new FileError(`There is no folder ${dir}. Name the languages' folder with --dir.`);
  const names = await listLanguages(dir);
  if (names.length === 0)
    throw new FileError(`${dir} holds no LANG.json file. Name the right folder with --dir.`);
  // Where the English itself is broken, that one fault comes back for every language.
  const faults = new Set((await Promise.all(names.map((name) => faultsOf(dir, name)))).flat());
  for (const fault of faults) console.log(fault);
  console.log(
    `${faults.size === 0 ? 'No faults' : counted(faults.size, 'fault')} in ${counted(names.length, 'language')}.`,
  );
  if (faults.size > 0) process.exitCode = 1;
}

async function faultsOf(dir: string, name: string): Promise<string[]> {
  const { checkLanguage } = await loadL10n();
  const [file, language] = [fileOf(dir, name), knownLanguage(name)];
  if (language !== name) {
    const fix = language ? `Rename it to ${language}.json.` : 'Name it by the code of a known language.';
    return [printable(`${file}: The game will not find it. ${fix}`)];
  }
  try {
    const entries = await readEntries(file);
    const { english, inherited, whole } = await readState(dir, language, { forCheck: true });
    // A translation platform takes its source from such a copy, and would never offer the texts that it lacks.
    const under = whole && language === DEFAULT_LANGUAGE ? {} : inherited;
    return checkLanguage(english, language, entries, under).map((finding) => formatFinding(file, finding));
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return [printable(error.message)];
  }
}

function formatFinding(file: string, { place, key, message }: Finding, verdict = ''): string {
  return printable(`${file}${place ? `, ${place}` : ''}: ${key && `${key}: `}${verdict}${message}`);
}

function fileOf(dir: string, language: string): string {
  return join(dir, `${language}.json`);
}

/** The name of each file that is named like a language, rightly or not. */
async function listLanguages(dir: string): Promise<string[]> {
  const files = existsSync(dir) ? await namingFile(dir, () => readdirSync(dir)) : [];
  return files.flatMap((file) => LANGUAGE_FILE.exec(file)?.[1] ?? []).sort();
}

/** Norwegian has two codes, and a folder must not get a file under each. */
async function codeInUse(dir: string, language: string): Promise<string> {
  const names = await listLanguages(dir);
  if (names.includes(language)) return language;
  const misnamed = names.find((name) => knownLanguage(name) === language);
  if (misnamed) throw new FileError(`${fileOf(dir, misnamed)}: Rename it to ${language}.json.`);
  const norwegian = (code: string): string => code.replace(/^no\b/, 'nb');
  return names.find((name) => norwegian(name) === norwegian(language)) ?? language;
}

type FolderState = Required<LanguageState> & Pick<MergeOptions, 'whole'>;

/**
 * A language of the folder, over its parent and the package's own files. A check reads the language's own file
 * by itself, so that one may be broken.
 */
async function readState(dir: string, language: string, { forCheck = false } = {}): Promise<FolderState> {
  const { languageState } = await loadL10n();
  const chain = languageChain(language, await listLanguages(SHIPPED));
  const needed = forCheck ? [DEFAULT_LANGUAGE].filter((code) => code !== language) : chain;
  const layersIn = async (folder: string): Promise<Layer[]> => {
    const names = (await listLanguages(folder)).filter((name) => knownLanguage(name) === name);
    return (await Promise.all(names.map((name) => readLayer(folder, name, needed.includes(name))))).flat();
  };
  const [own, shipped] = [await layersIn(dir), await layersIn(SHIPPED)];
  const whole = isCopyOfPackage(own, shipped) && shipped.some((layer) => layer.language === language);
  const layers = forCheck ? own.filter((layer) => layer.language !== language) : own;
  return { ...languageState(language, layers, shipped), whole };
}

/** A broken file stops only the work on a language that rests on it. */
async function readLayer(dir: string, language: string, isNeeded: boolean): Promise<Layer[]> {
  try {
    return [{ language, texts: await readTexts(fileOf(dir, language)) }];
  } catch (error) {
    if (isNeeded || !(error instanceof FileError)) throw error;
    return [];
  }
}

/** More texts than an operator would keep by chance among the reworded ones. */
const COPIED_TEXTS = 100;

/** A folder with a copy of the English, such as a clone's or a translation platform's, holds whole languages. */
function isCopyOfPackage(own: readonly Layer[], shipped: readonly Layer[]): boolean {
  const [ours = {}, theirs = {}] = [own, shipped].map(
    (layers) => layers.find(({ language }) => language === DEFAULT_LANGUAGE)?.texts,
  );
  return Object.entries(ours).filter(([key, text]) => theirs[key] === text).length >= COPIED_TEXTS;
}

/** Refuses a file that could not be written back without losing some of it. */
async function readTexts(file: string): Promise<Texts> {
  const texts = new Map<string, string>();
  for (const { key, text, unreadable } of await readEntries(file)) {
    const fault = unreadable ?? (texts.has(key) ? 'The key is repeated. Keep one of the two.' : undefined);
    if (fault) throw new FileError(`${file}: ${key}: ${fault}`);
    texts.set(key, text);
  }
  return Object.fromEntries(texts);
}

function readEntries(file: string): Promise<readonly Entry[]> {
  return namingFile(file, async () => {
    const bytes = await readFile(file);
    if (!isUtf8(bytes) || bytes.includes(0)) throw new FileError('The game reads only UTF-8. Save it so.');
    return (await loadL10n()).readLanguageFile(bytes.toString());
  });
}

async function readFile(file: string): Promise<Buffer> {
  const stats = statSync(file);
  if (!stats.isFile()) throw new FileError('It is not a file.');
  (await loadL10n()).refuseOversize(stats.size);
  return readFileSync(file);
}

/** A live site may be serving the file, so it is the old one or the new one, and never half of either. */
async function writeFile(file: string, content: Uint8Array | string): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  if (existsSync(file) && !statSync(file).isFile()) throw new FileError('It is not a file.');
  mkdirSync(dirname(file), { recursive: true });
  await writeFileAtomic(file, Buffer.from(content));
}

/** Puts the file's name before any fault of the file or the disk. */
async function namingFile<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof FileError) throw new FileError(`${file}: ${error.message}`);
    if (!(error instanceof Error && 'errno' in error)) throw error;
    const [, cause = error.message] = getSystemErrorMap().get(Number(error.errno)) ?? [];
    throw new FileError(`${file}: ${cause}.`);
  }
}
