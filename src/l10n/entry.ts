/** One translation, as a file gives it. */
export interface Entry {
  readonly key: string;
  readonly text: string;
  /** Such as "line 12" or "row 7". */
  readonly place?: string;
  /** The English that it translates, in formats that carry it. */
  readonly english?: string;
  readonly forReview?: boolean;
  /** Why the text cannot be trusted, and the fix. */
  readonly unreadable?: string;
}

/** What a translator's file holds, in any format. */
export interface ParsedFile {
  readonly entries: readonly Entry[];
  /** The languages that the file says it is in. */
  readonly languages?: readonly string[];
  /** It was not saved as Unicode, and so may have lost letters. */
  readonly inCodePage?: boolean;
  /** Where it ends, if it is cut short there, or if nothing shows that its last text is whole. */
  readonly end?: { readonly place: string; readonly isCut: boolean } | undefined;
}

export interface ReadOptions {
  readonly language: string;
  readonly encoding?: string;
  /** The translations' column in a spreadsheet, by its heading or its letter. */
  readonly column?: string;
  readonly sheet?: string;
  /** Takes a file that says it is in another language. */
  readonly ignoreLanguage?: boolean;
}

/** Something that is wrong with one key, or with the whole file if the key is empty. */
export interface Finding {
  readonly kind:
    | 'missing'
    | 'empty'
    | 'unknown'
    | 'repeated'
    | 'placeholders'
    | 'markup'
    | 'cut-short'
    | 'moved'
    | 'plural-form'
    | 'old-plural'
    | 'cedilla'
    | 'too-long'
    | 'spacing'
    | 'unreadable'
    | 'for-review'
    | 'english-changed';
  readonly key: string;
  readonly place?: string | undefined;
  /** What is wrong, and the fix. */
  readonly message: string;
}

export type Fault = Pick<Finding, 'kind' | 'message'>;

/** A fault that the file's owner can mend. The message names the cause and the fix. */
export class FileError extends Error {}

/** Direction marks and zero-width spaces linger unseen in cells that look empty. */
export function isBlank(text: string): boolean {
  return !/[^\s\p{Cf}]/u.test(text);
}

/** Tools respace text and straighten its quotes, which is no change of meaning. */
export function isSameWording(one: string, other: string): boolean {
  const plain = (text: string): string =>
    text.normalize('NFKC').replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim();
  return one === other || plain(one) === plain(other);
}
