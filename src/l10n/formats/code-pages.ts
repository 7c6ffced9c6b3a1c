import { baseLanguage } from '../../locale/language.ts';

const WESTERN = 'windows-1252';

const CODE_PAGES = {
  'windows-1250': 'bs cs hr hu pl ro sk sl sq',
  'windows-1251': 'be bg kk mk ru sr uk',
  'windows-1253': 'el',
  'windows-1254': 'az tr',
  'windows-1255': 'he',
  'windows-1256': 'ar fa ur',
  'windows-1257': 'et lt lv',
  'windows-1258': 'vi',
  'windows-874': 'th',
  shift_jis: 'ja',
  gbk: 'zh',
  'euc-kr': 'ko',
};

/** The one that Windows uses where the language is spoken. */
export function codePageOf(language: string): string {
  const base = baseLanguage(language);
  return Object.entries(CODE_PAGES).find(([, all]) => all.split(' ').includes(base))?.[0] ?? WESTERN;
}

/** Finds UTF-8 that was read in a code page. It must spell a letter in use, or Polish "PÓŁ" would pass for it. */
export function garbleTest(language: string): (text: string) => boolean {
  const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const pages = [WESTERN, codePageOf(language)]
    .filter((name) => name.startsWith('windows'))
    .map((name) => new TextDecoder(name).decode(everyByte, { stream: true }));
  const inUse = new Set(`${pages.join('')}șțȘȚ`.replace(/[\ufffd\p{Cc}]/gu, ''));
  const utf8 = new TextDecoder();
  const wasUtf8 = (run: string, page: string): boolean => {
    const meant = utf8.decode(Uint8Array.from(run, (letter) => page.indexOf(letter)));
    return meant !== '' && Array.from(meant).every((letter) => inUse.has(letter));
  };
  return (text) =>
    text.match(/\P{ASCII}{2,}/gu)?.some((run) => pages.some((page) => wasUtf8(run, page))) ?? false;
}
