import { at } from '../../../engine/errors.ts';
import { knownLanguage } from '../../../locale/language.ts';
import { SITUATIONS } from '../situations/index.ts';

export const SIZES = {
  '320x568': 'Small phone',
  '390x844': 'Phone',
  '844x390': 'Phone, sideways',
  '820x1180': 'Tablet',
  '1280x720': 'Laptop',
  '1920x1080': 'Desktop',
};

/** They are the page's address too, so that a translator can send a link to what they see. */
export type Choices = Readonly<Record<'lang' | 'size' | 'state', string>>;

export function choicesIn(search: string): Choices {
  const { lang = '', size = '', state } = Object.fromEntries(new URLSearchParams(search));
  return {
    lang: knownLanguage(lang) ?? 'en',
    size: /^[1-9]\d{2,3}x[1-9]\d{2,3}$/.test(size) ? size : '390x844',
    state: (SITUATIONS.find(({ id }) => id === state) ?? at(SITUATIONS, 0)).id,
  };
}

export function sidesOf(size: string): { width: number; height: number } {
  const [width = 0, height = 0] = size.split('x').map(Number);
  return { width, height };
}
