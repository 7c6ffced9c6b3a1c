import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

type SubsetFont = (font: Buffer, text: string, options: object) => Promise<Buffer>;
const subsetFont = createRequire(import.meta.url)('subset-font') as SubsetFont;

const FOLDER = '.generated';

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

const bothCases = (letters: string): string => letters + letters.toUpperCase();

/**
 * What the shipped languages and their amounts need, in parts, so that none fetches the letters of all.
 * Any other letter fetches its whole range.
 */
const SUBSETS = [
  { range: 'latin', part: 'latin', letters: `${ASCII}\u00a0\u202f${bothCases('âîó')}£€«»–—−‘’“”„…·×•` },
  { range: 'latin', part: 'western', letters: `${bothCases('àáãäåçèéêëìíïñòôõöùúûüœ')}ß¡¿ºª` },
  { range: 'latin-ext', part: 'eastern', letters: bothCases('ăąćęłńśșşțţźż') },
];

const LATIN_RANGES = ['vietnamese', 'latin', 'latin-ext'];
const FACES = [
  { family: 'Barlow Semi Condensed', id: 'barlow-semi-condensed', weight: 500, ranges: LATIN_RANGES },
  { family: 'Barlow Semi Condensed', id: 'barlow-semi-condensed', weight: 700, ranges: LATIN_RANGES },
  { family: 'FeltText Display', id: 'playfair-display', weight: 700, ranges: LATIN_RANGES },
  { family: 'Tajawal', id: 'tajawal', weight: 500, ranges: ['arabic'] },
  { family: 'Tajawal', id: 'tajawal', weight: 700, ranges: ['arabic'] },
];

const SUBSET_OPTIONS = { keepFeatures: ['kern', 'lnum', 'tnum'], noHinting: true, preserveNameIds: [13, 14] };

interface FontFile {
  readonly family: string;
  readonly weight: number;
  /** Without `.woff2`, which is how the built file's name begins. */
  readonly name: string;
  readonly source: string;
  /** Present where the file is cut down to these. */
  readonly letters?: string;
  readonly codes: readonly number[];
}

const FONT_FILES = FACES.flatMap(({ family, id, weight, ranges }) => {
  const folder = `node_modules/@fontsource/${id}`;
  const unicodeRanges = JSON.parse(readFileSync(`${folder}/unicode.json`, 'utf8')) as Record<string, string>;
  return ranges.flatMap((range): FontFile[] => {
    const name = `${id}-${range}-${weight}-normal`;
    const face = { family, weight, source: `${folder}/files/${name}.woff2` };
    const subsetFiles = SUBSETS.filter((subset) => subset.range === range).map(({ part, letters }) => ({
      ...face,
      name: `${id.replace('playfair', 'felttext')}-${part}-${weight}-common`,
      letters,
      codes: Array.from(letters, (letter) => letter.charCodeAt(0)).sort((a, b) => a - b),
    }));
    return [
      { ...face, name, codes: parseUnicodeRange(unicodeRanges[range] ?? '').filter(needsWholeFont) },
      ...subsetFiles,
    ];
  });
});

/** The ranges overlap, as at œ. A mark of direction or of no width has no shape, and is no reason to fetch a font. */
function needsWholeFont(code: number): boolean {
  const letter = String.fromCodePoint(code);
  return !/[\p{Cc}\p{Cf}]/u.test(letter) && !SUBSETS.some(({ letters }) => letters.includes(letter));
}

/** Writes fonts.css and the cut-down fonts that the first load uses, and ships the fonts' licences. */
export function fonts(): Plugin {
  return {
    name: 'fonts',
    buildStart: writeFonts,
    generateBundle() {
      const ids = [...new Set(FACES.map(({ id }) => id))];
      const licences = ids.map((id) => readFileSync(`node_modules/@fontsource/${id}/LICENSE`, 'utf8'));
      this.emitFile({ type: 'asset', fileName: 'font-licenses.txt', source: licences.join('\n\n') });
    },
  };
}

async function writeFonts(): Promise<void> {
  mkdirSync(FOLDER, { recursive: true });
  const rules: string[] = [];
  for (const { family, weight, name, source, letters, codes } of FONT_FILES) {
    if (letters) writeFileSync(`${FOLDER}/${name}.woff2`, await subsetToWoff2(readFileSync(source), letters));
    rules.push(
      `@font-face { font-family: '${family}'; font-weight: ${weight}; font-display: swap; ` +
        `font-feature-settings: 'lnum'; src: url('${letters ? `./${name}.woff2` : `../${source}`}'); ` +
        `unicode-range: ${formatUnicodeRange(codes)}; }`,
    );
  }
  writeFileSync(`${FOLDER}/fonts.css`, rules.join('\n'));
}

/** The names of the font files that a text's letters are in. */
export function fontsFor(text: string): string[] {
  const wanted = new Set(Array.from(text, (letter) => letter.codePointAt(0)));
  return FONT_FILES.flatMap(({ name, codes }) => (codes.some((code) => wanted.has(code)) ? name : []));
}

async function subsetToWoff2(font: Buffer, letters: string): Promise<Buffer> {
  const cut = await subsetFont(font, letters, { ...SUBSET_OPTIONS, targetFormat: 'sfnt' });
  return subsetFont(withoutReservedName(cut), letters, { ...SUBSET_OPTIONS, targetFormat: 'woff2' });
}

/** Playfair's licence keeps its name for unmodified files. The new name is as long, and the copyright stays. */
function withoutReservedName(font: Buffer): Buffer {
  const utf16 = (text: string): string => text.replace(/./g, '\0$&');
  const names = new RegExp(`${utf16('Copyright')}.*?${utf16('Display"')}|${utf16('Playfair')}`, 'g');
  const renamed = font
    .toString('latin1')
    .replace(names, (found) => (found === utf16('Playfair') ? utf16('FeltText') : found));
  return Buffer.from(renamed, 'latin1');
}

function parseUnicodeRange(range: string): number[] {
  return range.split(',').flatMap((part) => {
    const [from = 0, to = from] = part
      .replace('U+', '')
      .split('-')
      .map((hex) => parseInt(hex, 16));
    return Array.from({ length: to - from + 1 }, (_, index) => from + index);
  });
}

function formatUnicodeRange(codes: readonly number[]): string {
  const starts = codes.filter((code, index) => codes[index - 1] !== code - 1);
  const ends = codes.filter((code, index) => codes[index + 1] !== code + 1);
  return starts
    .map((start, index) => `U+${start.toString(16)}-${(ends[index] ?? start).toString(16)}`)
    .join();
}
