import type { Brand, Theme } from '../../config/brand.ts';
import type { Title } from '../../config/titles.ts';
import type { Suit } from '../../engine/cards.ts';

export const GOLD = '#e3c37a';
export const BRIGHT_GOLD = '#f3d991';
export const BRASS = '#b8934a';

type Part = 'felt' | 'rail' | 'accent' | 'cardBack';

const THEME_COLOURS: Record<Theme, Record<Part, string>> = {
  emerald: { felt: '#147452', rail: '#5d2f16', accent: GOLD, cardBack: '#98192d' },
  sapphire: { felt: '#174c8c', rail: '#39434f', accent: '#c9d6e8', cardBack: '#27305f' },
  ruby: { felt: '#7a1a2c', rail: '#3b241b', accent: '#ecbf8a', cardBack: '#1f4a47' },
};

export type BackPattern = 'lattice' | 'rings' | 'rays' | 'waves';

/** The pattern on a card's back, and the suit that marks the backs, the boxes and the shoe. */
interface Motif {
  readonly pattern: BackPattern;
  readonly emblem: Suit;
}

const { emerald, sapphire, ruby } = THEME_COLOURS;

const TITLE_LOOKS: Record<Title, Record<Part, string> & Motif> = {
  classic: { ...emerald, pattern: 'lattice', emblem: 'S' },
  'side-bets': {
    ...emerald,
    felt: '#583085',
    rail: '#3b241b',
    cardBack: '#12696b',
    pattern: 'rays',
    emblem: 'D',
  },
  multihand: {
    ...sapphire,
    felt: '#1a549f',
    accent: GOLD,
    cardBack: '#b3281a',
    pattern: 'rings',
    emblem: 'C',
  },
  european: {
    ...sapphire,
    felt: '#3a424b',
    rail: '#5d2f16',
    cardBack: '#1d4fa8',
    pattern: 'lattice',
    emblem: 'C',
  },
  'single-deck': { ...ruby, cardBack: '#1b1d26', pattern: 'rings', emblem: 'S' },
  'atlantic-city': {
    ...sapphire,
    felt: '#0e6c80',
    accent: '#f0dcb0',
    cardBack: '#b8492a',
    pattern: 'waves',
    emblem: 'D',
  },
  'vegas-strip': {
    ...sapphire,
    felt: '#20235e',
    accent: '#f2b8cf',
    cardBack: '#a81c6c',
    pattern: 'rays',
    emblem: 'H',
  },
  'vegas-downtown': {
    ...emerald,
    felt: '#7c4a1e',
    rail: '#33201a',
    cardBack: '#1d5a38',
    pattern: 'waves',
    emblem: 'H',
  },
};

/** Enough for 7 to 1 against the bars and dialogs, whose text is in the accent. */
const MIN_ACCENT_LUMINANCE = 0.36;
/** Above this, dark print reads better on the felt than light. */
const PALE_FELT_LUMINANCE = 0.2;

/** The art is written in the emerald theme's shades. Each part turns one of those into the brand's. `ink` is for what is printed on the felt. */
export type Palette = Record<Part | 'ink', (shade: string) => string> & Motif;

/** A brand's single colours come first, then a theme, then the title's own. */
export function paletteFor(brand: Brand, theme = brand.theme, title: Title = 'classic'): Palette {
  const look = TITLE_LOOKS[title];
  const colourOf = (part: Part): string => brand[part] ?? (theme ? THEME_COLOURS[theme] : look)[part];
  const tint = (part: Part, colour = colourOf(part)): Palette[Part] => recolour(emerald[part], colour);
  const accent = tint('accent', lightenTo(MIN_ACCENT_LUMINANCE, colourOf('accent')));
  return {
    pattern: look.pattern,
    emblem: look.emblem,
    felt: tint('felt'),
    rail: tint('rail'),
    cardBack: tint('cardBack'),
    accent,
    ink: luminanceOf(colourOf('felt')) > PALE_FELT_LUMINANCE ? (shade) => `#0b0907${shade.slice(7)}` : accent,
  };
}

// Colour arithmetic, on colours written as #rrggbb.

type Channels = [number, number, number];

function channelsOf(hex: string): Channels {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255) as Channels;
}

/** Hue in twelfths of a turn, saturation and lightness from 0 to 1. */
function hslOf(hex: string): Channels {
  const [r, g, b] = channelsOf(hex);
  const [max, min] = [Math.max(r, g, b), Math.min(r, g, b)];
  const [range, lightness] = [max - min, (max + min) / 2];
  if (range === 0) return [0, 0, lightness];
  const sixths = max === r ? (g - b) / range : max === g ? 2 + (b - r) / range : 4 + (r - g) / range;
  return [2 * sixths, range / (1 - Math.abs(2 * lightness - 1)), lightness];
}

function hexOf([hue, saturation, lightness]: Channels): string {
  const amplitude = saturation * Math.min(lightness, 1 - lightness);
  const channels = [0, 8, 4].map((offset) => {
    const place = (offset + hue + 24) % 12;
    return Math.round(255 * (lightness - amplitude * Math.max(-1, Math.min(place - 3, 9 - place, 1))));
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** As WCAG defines it. */
function luminanceOf(hex: string): number {
  const [r, g, b] = channelsOf(hex).map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  ) as Channels;
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function lightenTo(luminance: number, hex: string): string {
  const [hue, saturation, from] = hslOf(hex);
  let colour = hex;
  for (let lightness = from; luminanceOf(colour) < luminance; lightness += 0.01) {
    colour = hexOf([hue, saturation, Math.min(1, lightness)]);
  }
  return colour;
}

/** Gives, for any shade of `from`, the shade that stands to `to` as it does to `from`. Opacity is kept. */
function recolour(from: string, to: string): (shade: string) => string {
  const [[hue0, saturation0, lightness0], [hue1, saturation1, lightness1]] = [hslOf(from), hslOf(to)];
  return (shade) => {
    const [hue, saturation, lightness] = hslOf(shade);
    const newLightness =
      lightness <= lightness0
        ? (lightness * lightness1) / lightness0
        : 1 - ((1 - lightness) * (1 - lightness1)) / (1 - lightness0);
    return (
      hexOf([hue + hue1 - hue0, Math.min(1, (saturation * saturation1) / saturation0), newLightness]) +
      shade.slice(7)
    );
  };
}
