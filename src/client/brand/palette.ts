import type { Brand, Theme } from '../../config/brand.ts';
import { lightenedTo, luminanceOf, retinting } from './colour.ts';

type Part = 'felt' | 'rail' | 'accent' | 'cardBack';

const COLOURS: Record<Theme, Record<Part, string>> = {
  emerald: { felt: '#147452', rail: '#5d2f16', accent: '#e3c37a', cardBack: '#98192d' },
  sapphire: { felt: '#174c8c', rail: '#39434f', accent: '#c9d6e8', cardBack: '#27305f' },
  ruby: { felt: '#7a1a2c', rail: '#3b241b', accent: '#ecbf8a', cardBack: '#1f4a47' },
};

/** Enough for 7 to 1 against the bars and dialogs, whose text is in the accent. */
const DARKEST_ACCENT = 0.36;
/** Above this, dark print reads better on the felt than light. */
const PALE_FELT = 0.2;

/** The art is written in the emerald theme's shades. Each part turns one of those into the brand's. */
export type Palette = Record<Part | 'print', (shade: string) => string>;

export function paletteFor(brand: Brand, theme: Theme = brand.theme ?? 'emerald'): Palette {
  const colourOf = (part: Part): string => brand[part] ?? COLOURS[theme][part];
  const tint = (part: Part, colour = colourOf(part)): Palette[Part] =>
    retinting(COLOURS.emerald[part], colour);
  const accent = tint('accent', lightenedTo(DARKEST_ACCENT, colourOf('accent')));
  return {
    felt: tint('felt'),
    rail: tint('rail'),
    cardBack: tint('cardBack'),
    accent,
    print: luminanceOf(colourOf('felt')) > PALE_FELT ? (shade) => `#0b0907${shade.slice(7)}` : accent,
  };
}
