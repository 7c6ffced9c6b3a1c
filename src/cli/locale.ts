import { isUtf8 } from 'node:buffer';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { Command, InvalidArgumentError, Option } from 'commander';
import { FileError, type Entry, type ReadOptions } from '../l10n/entry.ts';
import type { XliffVersion } from '../l10n/formats/xliff.ts';
import type { Finding, MergeOptions } from '../l10n/index.ts';
import { knownLanguage } from '../locale/language.ts';
import type { Texts } from '../locale/texts.ts';
import { notBlank } from './options.ts';
import { counted, printable } from './output.ts';

const LANGUAGE_FILE = /^([a-z]{2,3}(?:[-_].+)?)\.json$/i;

/** The package's own languages. */
const SHIPPED = fileURLToPath(new URL('../../../locales', import.meta.url));

/** The formats' libraries load only when they are used, so that other commands do not wait for them. */
const loadL10n = (): Promise<typeof import('../l10n/index.ts')> => import('../l10n/index.ts');

interface Options
  extends Omit<ReadOptions, 'language'>, Pick<MergeOptions, 'acceptReview' | 'acceptOutdated'> {
  readonly dir: string;
  readonly xliff?: XliffVersion;
  readonly strict?: boolean;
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

async function exportLanguage(language: string, file: string, { dir, xliff }: Options): Promise<void> {
  const { countUntranslated, writeTranslations } = await loadL10n();
  if (resolve(dirname(file)) === resolve(dir) && LANGUAGE_FILE.test(basename(file))) {
    throw new FileError(`${file} would take the place of a language. Export to another folder.`);
  }
  const english = await readEnglish(dir);
  // The package's translation is of the package's English, so it does not fit a folder that has its own.
  const found =
    (await readLanguage(dir, language)) ??
    (existsSync(fileOf(dir, 'en')) ? undefined : await readLanguage(SHIPPED, language));
  const current = found ?? {};
  await namingFile(file, async () =>
    writeFile(file, await writeTranslations(file, { english, language, current, xliff })),
  );
  const left = `${counted(countUntranslated(english, language, current), 'text')} to translate`;
  console.log(`Wrote ${file}, with ${left}.${found ? '' : ` ${language} is new to ${dir}.`}`);
}

async function importLanguage(language: string, file: string, options: Options): Promise<void> {
  const { countUntranslated, mergeTranslations, readTranslations, unitsOf, writeJson } = await loadL10n();
  const { dir, strict } = options;
  const [english, current] = [await readEnglish(dir), await readLanguage(dir, language)];
  const parsed = await namingFile(file, async () =>
    readTranslations(file, await readFile(file), { ...options, language }),
  );
  const { texts, changed, leftOut, warnings } = mergeTranslations(parsed, {
    ...options,
    english,
    language,
    // A folder's English is the source of its other languages, so it starts whole.
    current: current ?? (language === 'en' ? english : {}),
  });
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
  if (!current || changed.length > 0) await namingFile(target, () => writeFile(target, writeJson(texts)));
  console.log(
    `${target}: ${counted(changed.length, 'text')} ${current ? 'changed' : 'in a new file'}, ${refused} left out, ` +
      `${counted(countUntranslated(english, language, texts), 'text')} still to translate.`,
  );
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
    const english = await readEnglish(language === 'en' ? SHIPPED : dir);
    return checkLanguage(english, language, await readEntries(file)).map((finding) =>
      formatFinding(file, finding),
    );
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

/** An operator may have reworded the English, so the folder's own comes first. */
function readEnglish(dir: string): Promise<Texts> {
  return readTexts(fileOf(existsSync(fileOf(dir, 'en')) ? dir : SHIPPED, 'en'));
}

/** The language as it stands, if it has a file. */
async function readLanguage(dir: string, language: string): Promise<Texts | undefined> {
  const names = await listLanguages(dir);
  if (names.includes(language)) return readTexts(fileOf(dir, language));
  const misnamed = names.find((name) => knownLanguage(name) === language);
  if (misnamed) throw new FileError(`${fileOf(dir, misnamed)}: Rename it to ${language}.json.`);
  return undefined;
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
