import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

type SubsetFont = (font: Buffer, text: string, options: object) => Promise<Buffer>;
const subsetFont = createRequire(import.meta.url)('subset-font') as SubsetFont;

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

/** What English and Romanian need, with the old cedilla letters. Any other letter fetches its whole range. */
const COMMON = { latin: `${ASCII}\u00a0ÂâÎî£€–’“”„…`, 'latin-ext': 'ĂăȘșȚțŞşŢţ' };

const FACES = [
  { family: 'Barlow Semi Condensed', id: 'barlow-semi-condensed', weight: 500 },
  { family: 'Barlow Semi Condensed', id: 'barlow-semi-condensed', weight: 700 },
  { family: 'FeltText Display', id: 'playfair-display', weight: 700 },
];

const KEPT = { keepFeatures: ['kern', 'lnum', 'tnum'], noHinting: true, preserveNameIds: [13, 14] };

/** Writes fonts.css, and beside it the cut-down fonts that the first load uses. */
export async function writeFonts(folder: string): Promise<void> {
  const rules: string[] = [];
  for (const { family, id, weight } of FACES) {
    const source = `node_modules/@fontsource/${id}`;
    const ranges = JSON.parse(readFileSync(`${source}/unicode.json`, 'utf8')) as Record<string, string>;
    const face = (url: string, codes: readonly number[]): string =>
      `@font-face { font-family: '${family}'; font-weight: ${weight}; font-display: swap; ` +
      `font-feature-settings: 'lnum'; src: url('${url}'); unicode-range: ${rangeOf(codes)}; }`;
    for (const [subset, letters] of Object.entries(COMMON)) {
      const whole = `${source}/files/${id}-${subset}-${weight}-normal.woff2`;
      const file = `${id.replace('playfair', 'felttext')}-${subset}-${weight}-common.woff2`;
      const common = Array.from(letters, (letter) => letter.charCodeAt(0)).sort((a, b) => a - b);
      const others = codesIn(ranges[subset] ?? '').filter((code) => code >= 32 && !common.includes(code));
      writeFileSync(`${folder}/${file}`, await cutDown(readFileSync(whole), letters));
      rules.push(face(`../${whole}`, others), face(`./${file}`, common));
    }
  }
  writeFileSync(`${folder}/fonts.css`, rules.join('\n'));
}

export function fontLicences(): string {
  const ids = [...new Set(FACES.map(({ id }) => id))];
  return ids.map((id) => readFileSync(`node_modules/@fontsource/${id}/LICENSE`, 'utf8')).join('\n\n');
}

async function cutDown(font: Buffer, letters: string): Promise<Buffer> {
  const cut = await subsetFont(font, letters, { ...KEPT, targetFormat: 'sfnt' });
  return subsetFont(withoutReservedName(cut), letters, { ...KEPT, targetFormat: 'woff2' });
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

function codesIn(range: string): number[] {
  return range.split(',').flatMap((part) => {
    const [from = 0, to = from] = part
      .replace('U+', '')
      .split('-')
      .map((hex) => parseInt(hex, 16));
    return Array.from({ length: to - from + 1 }, (_, index) => from + index);
  });
}

function rangeOf(codes: readonly number[]): string {
  const starts = codes.filter((code, index) => codes[index - 1] !== code - 1);
  const ends = codes.filter((code, index) => codes[index + 1] !== code + 1);
  return starts
    .map((start, index) => `U+${start.toString(16)}-${(ends[index] ?? start).toString(16)}`)
    .join();
}
