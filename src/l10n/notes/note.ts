export interface Note {
  /** Where the text shows, and what it means there. */
  readonly note: string;
  /** Only where room is short. */
  readonly limit?: number;
  /** Only where the usual sample of a placeholder would mislead. */
  readonly samples?: Readonly<Record<string, string>>;
}

/** By key. A plural's note is under its stem. */
export type Notes = Readonly<Record<string, Note>>;

/** Notes for the keys under one prefix, each after the same opening words. */
export function group(prefix: string, shared: Note, members: Readonly<Record<string, string | Note>>): Notes {
  return Object.fromEntries(
    Object.entries(members).map(([name, member]) => {
      const own = typeof member === 'string' ? { note: member } : member;
      return [`${prefix}.${name}`, { ...shared, ...own, note: `${shared.note} ${own.note}` }];
    }),
  );
}
