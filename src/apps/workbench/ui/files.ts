// A translator's files, in and out, through the same code as `locale import` and `locale export`.
import * as v from 'valibot';
import { readStored, tryStorage, writeStored } from '../../../client/boot/storage.ts';
import { recogniseLanguage } from '../../../l10n/doubts.ts';
import { FileError, type ParsedFile } from '../../../l10n/entry.ts';
import { MAX_BYTES, readTranslations, writeTranslations } from '../../../l10n/files.ts';
import type { XliffVersion } from '../../../l10n/formats/xliff.ts';
import { isSameLanguage, languageInName } from '../../../l10n/language.ts';
import { mergeTranslations, type MergeResult } from '../../../l10n/merge.ts';
import { baseLanguage, hasRegion, knownLanguage } from '../../../locale/language.ts';
import { isPseudo } from '../pseudo.ts';
import type { Draft } from './drafts.ts';
import { loadLanguage, SHIPPED, type Workspace } from './translation.ts';

const text = v.optional(v.string());
const flag = v.optional(v.boolean());

/** With the flags of `locale import`. */
const DroppedSchema = v.object({
  name: v.string(),
  language: v.string(),
  encoding: text,
  column: text,
  sheet: text,
  acceptReview: flag,
  acceptOutdated: flag,
  force: flag,
  /** Whether it was taken, or else waits for the translator to mend or overrule it. */
  isTaken: flag,
});

export type DroppedFile = v.InferOutput<typeof DroppedSchema> & { readonly bytes: Uint8Array };

export type Verdict =
  | { readonly language: string; readonly taken: NonNullable<Draft['file']> }
  | { readonly unreadable: string }
  | Pick<MergeResult, 'doubts' | 'changes'>;

/** `languages` are those that the site has, and `open` is the one on show. */
export async function readFile(
  file: File,
  languages: readonly string[],
  open: string,
  last?: DroppedFile,
): Promise<DroppedFile> {
  const { name } = file;
  // One byte over the limit is enough for the reader to refuse it.
  const bytes = new Uint8Array(await file.slice(0, MAX_BYTES + 1).arrayBuffer());
  const otherwise = isPseudo(open) ? 'en' : open;
  // A file that is dropped again is read as before, but no override outlasts the contents that it was given for.
  const { encoding, column, sheet } = last?.name === name ? last : ({} as Partial<DroppedFile>);
  const options = { encoding, column, sheet };
  const inName = languageInName(name);
  const parsed = await readTranslations(name, bytes, { ...options, language: inName ?? otherwise }).catch(
    (error: unknown): ParsedFile => {
      if (error instanceof FileError) return { entries: [] };
      throw error;
    },
  );
  const declared = parsed.languages?.map(knownLanguage).find(Boolean) ?? inName;
  const recognised = recogniseLanguage(parsed.entries, SHIPPED);
  const isRelated = recognised === undefined || baseLanguage(recognised) === baseLanguage(otherwise);
  const language = declared ? siteCodeFor(declared, languages) : isRelated ? otherwise : recognised;
  return { name, bytes, language, ...options };
}

/** Tools write `de-DE` for `de` and `no` for `nb`, but `de-AT` is a language of its own. */
function siteCodeFor(code: string, languages: readonly string[]): string {
  if (languages.includes(code)) return code;
  const regionOf = (language: string): string | undefined => new Intl.Locale(language).maximize().region;
  const isAlias = (known: string): boolean =>
    isSameLanguage(known, code) && (!hasRegion(code) || regionOf(known) === regionOf(code));
  return [...languages, baseLanguage(code).replace(/^no$/, 'nb')].find(isAlias) ?? code;
}

export async function judgeFile(file: DroppedFile): Promise<Verdict> {
  const { name, bytes } = file;
  const language = knownLanguage(file.language);
  if (!language || isPseudo(language))
    return { unreadable: `“${file.language}” is not a language code, such as nl or pt-BR.` };
  try {
    const parsed = await readTranslations(name, bytes, { ...file, language });
    const { state } = await loadLanguage(language);
    const { doubts, changes, leftOut, warnings } = mergeTranslations(parsed, { ...file, ...state });
    if (doubts.length > 0) return { doubts, changes };
    const skipped = leftOut.map((finding) => ({ ...finding, message: `Left out. ${finding.message}` }));
    if (parsed.entries.length === skipped.filter(({ kind }) => kind === 'unknown').length)
      return { unreadable: 'It holds none of the game’s keys. Start from a download.' };
    const texts = Object.fromEntries(changes.map(({ key, after }) => [key, after]));
    return { language, taken: { name, texts, findings: [...skipped, ...warnings].slice(0, MAX_FINDINGS) } };
  } catch (error) {
    if (error instanceof FileError) return { unreadable: error.message };
    throw error;
  }
}

const FILE_KEY = 'blackjack-table.workbench-file';
/** The edits share the browser's five megabytes, and come first. A larger file's texts are kept all the same. */
const MAX_STORED_BYTES = 1_000_000;
const MAX_FINDINGS = 1000;

/** Keeps the last file itself over a reload, so that its options can still be changed. */
export function storeFile(file: DroppedFile | undefined): void {
  tryStorage(() => localStorage.removeItem(FILE_KEY));
  if (!file || file.bytes.length > MAX_STORED_BYTES) return;
  writeStored(FILE_KEY, {
    ...file,
    bytes: btoa(Array.from(file.bytes, (byte) => String.fromCharCode(byte)).join('')),
  });
}

export function storedFile(): DroppedFile | undefined {
  const stored = v.safeParse(
    v.object({ ...DroppedSchema.entries, bytes: v.pipe(v.string(), v.base64()) }),
    readStored(FILE_KEY),
  );
  if (!stored.success) return undefined;
  return {
    ...stored.output,
    bytes: Uint8Array.from(atob(stored.output.bytes), (letter) => letter.charCodeAt(0)),
  };
}

interface Format {
  readonly name: string;
  readonly extension: string;
  readonly xliff?: XliffVersion;
}

export const DOWNLOADS: readonly Format[] = [
  { name: 'Excel', extension: '.xlsx' },
  { name: 'CSV', extension: '.csv' },
  { name: 'Tab-separated', extension: '.tsv' },
  { name: 'XLIFF 1.2', extension: '.xlf' },
  { name: 'XLIFF 2.0', extension: '.xliff', xliff: '2.0' },
  { name: 'gettext', extension: '.po' },
  { name: 'i18next', extension: '.json' },
];

export async function download(
  { language, site, translated }: Workspace,
  { extension, xliff }: Format,
): Promise<void> {
  const name = language + extension;
  const bytes = await writeTranslations(name, {
    english: site.state.english,
    language,
    current: translated,
    xliff,
  });
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What `locale import` will object to in a download. */
export function objectionsTo({ site, translated }: Workspace): string[] {
  const entries = Object.entries(translated).map(([key, text]) => ({ key, text }));
  const { doubts, leftOut } = mergeTranslations({ entries }, site.state);
  const skipped = leftOut.filter(({ kind }) => kind !== 'unknown').map(({ key }) => key);
  return [
    ...doubts.map(({ message }) => `An import will refuse the download without --force. ${message}`),
    ...(skipped.length > 0
      ? [`An import will skip these texts until they are mended: ${skipped.join(', ')}.`]
      : []),
  ];
}
