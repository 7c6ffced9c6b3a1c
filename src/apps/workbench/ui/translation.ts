// A language as the workbench shows it: the edits over a dropped file, over the site's own layers.
import englishFile from '../../../../locales/en.json';
import { lookForTranslation } from '../../../client/boot/downloads.ts';
import type { Translation } from '../../../client/i18n/languages.ts';
import { brokenTextFault, checkTexts } from '../../../l10n/check.ts';
import { isBlank } from '../../../l10n/entry.ts';
import { languageState, translatedTexts, type LanguageState } from '../../../l10n/layers.ts';
import { mergeTranslations } from '../../../l10n/merge.ts';
import { unitsOf, type Unit } from '../../../l10n/units.ts';
import { languageChain, mergeLayers, type Layer } from '../../../locale/layers.ts';
import { flattenTexts, placeholdersOf, type Texts } from '../../../locale/texts.ts';
import { isPseudo, PSEUDO_LANGUAGES, pseudoTexts } from '../pseudo.ts';
import type { Draft, Remark } from './drafts.ts';

export const GAME_FOLDER = '../';
export const ENGLISH = flattenTexts(englishFile);
const PLACEHOLDERS = placeholdersOf(ENGLISH);

export const SHIPPED: readonly Layer[] = Object.entries(
  import.meta.glob('../../../../locales/*.json', { import: 'default', eager: true }),
).map(([path, file]) => ({ language: path.replace(/.*\/|\.json$/g, ''), texts: flattenTexts(file) }));

/** A language as the site has it now. */
export interface SiteLanguage {
  readonly state: LanguageState;
  /** The closest first. */
  readonly layers: readonly Layer[];
}

export async function loadLanguage(language: string): Promise<SiteLanguage> {
  const shipped = SHIPPED.map((layer) => layer.language);
  // Nothing shows through a shipped language, so the site need not be asked for a parent that it may lack.
  const chain = languageChain(language, shipped).filter(
    (code) => shipped.includes(code) || !shipped.includes(language),
  );
  const ownTexts = async (code: string): Promise<Texts | undefined> =>
    isPseudo(code) ? pseudoTexts(ENGLISH, code) : lookForTranslation(code, GAME_FOLDER);
  const own = await Promise.all(
    chain.map(async (code) => ({ language: code, texts: (await ownTexts(code)) ?? {} })),
  );
  const layers = chain.flatMap((code) => [...own, ...SHIPPED].filter((layer) => layer.language === code));
  return { state: languageState(language, own, SHIPPED), layers };
}

export interface Row extends Unit {
  /** The language's own text as it is written, even if it is broken. It is empty if there is none. */
  readonly text: string;
  /** What players read. */
  readonly playing: string;
  /** The language that lends that, if it is another. */
  readonly fallback: string | undefined;
  /** What players read on the site, before the file and the edits. */
  readonly before: string;
  readonly fromFile: string | undefined;
  readonly edit: string | undefined;
  /** What `text` would be without the edit. */
  readonly unedited: string | undefined;
  readonly faults: readonly Remark[];
  readonly isBroken: boolean;
}

export interface Workspace {
  readonly language: string;
  readonly site: SiteLanguage;
  readonly translation: Translation;
  /** The texts that the language needs, and any optional plural form that it has. */
  readonly rows: ReadonlyMap<string, Row>;
  /** The optional plural forms that it does not have. */
  readonly unusedForms: readonly Row[];
  readonly findings: readonly Remark[];
  /** All that is translated, as a download holds it. */
  readonly translated: Texts;
}

/** The list marks these as fallbacks. */
const GAPS = ['missing', 'empty', 'plural-form'];

export function workspaceOf(site: SiteLanguage, { edits, file }: Draft): Workspace {
  const { state, layers } = site;
  const { language, english, inherited } = state;
  const units = unitsOf(english, language);
  const typed = Object.entries(edits).filter(([key, text]) => units.has(key) && !isBlank(text));
  const entries = typed.map(([key, text]) => ({ key, text }));
  const judged = mergeTranslations({ entries }, { ...state, force: true });
  const sound = typed.filter(([key, text]) => !isBroken(units.get(key), text));
  const drafted = [Object.fromEntries(sound), file?.texts ?? {}].map((texts) => ({ language, texts }));
  const { texts, origins } = mergeLayers(language, [...drafted, ...layers], PLACEHOLDERS);
  const before = mergeLayers(language, layers, PLACEHOLDERS).texts;

  const own = layers.filter((layer) => layer.language === language).reverse();
  const unedited = Object.assign({}, ...own.map((layer) => layer.texts), file?.texts) as Texts;
  const written = { ...unedited, ...Object.fromEntries(typed) };
  const findings = distinct([
    ...checkTexts(english, language, written, inherited).filter(({ kind }) => !GAPS.includes(kind)),
    ...judged.leftOut,
    ...judged.warnings.filter(({ key }) => key !== ''),
    ...(file?.findings ?? []).filter(({ key }) => !(key in edits)),
  ]);
  const all = [...units.values()].map((unit): Row => {
    const { key } = unit;
    const origin = origins.get(key)?.language;
    return {
      ...unit,
      text: edits[key] ?? written[key] ?? '',
      playing: texts[key] ?? '',
      fallback: origin === language ? undefined : origin,
      before: before[key] ?? '',
      fromFile: file?.texts[key],
      edit: edits[key],
      unedited: unedited[key],
      faults: findings.filter((finding) => finding.key === key),
      isBroken: key in written && isBroken(unit, written[key] ?? ''),
    };
  });
  const isUnused = ({ plural, text, playing }: Row): boolean =>
    Boolean(plural?.optional) && text + playing === '';
  return {
    language,
    site,
    translation: { language, texts },
    rows: new Map(all.filter((row) => !isUnused(row)).map((row) => [row.key, row])),
    unusedForms: all.filter(isUnused),
    findings,
    translated: translatedTexts({ current: written, inherited }),
  };
}

function isBroken(unit: Unit | undefined, text: string): boolean {
  return !unit || brokenTextFault(unit, text) !== undefined;
}

function distinct(findings: readonly Remark[]): Remark[] {
  const byName = new Map<string, Remark>();
  for (const finding of findings) {
    const name = `${finding.kind} ${finding.key}`;
    if (!byName.has(name)) byName.set(name, finding);
  }
  return [...byName.values()];
}

const NAMES = new Intl.DisplayNames('en', { type: 'language' });

export function nameOf(language: string): string {
  return isPseudo(language) ? PSEUDO_LANGUAGES[language].name : (NAMES.of(language) ?? language);
}
