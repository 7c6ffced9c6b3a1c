import { BLACKJACK_ODDS, INSURANCE_ODDS } from '../../../engine/rules.ts';
import type { Palette } from '../../brand/palette.ts';
import { dealerRule, oddsText } from '../../i18n/phrases.ts';
import type { Words } from '../../i18n/words.ts';
import { BAND_SHARE } from '../../layout/layout.ts';
import type { Look } from '../look.ts';
import { apart, fill, sans, serif, stroke, type Brush } from './brush.ts';

const INK = '#eed491';

interface Line {
  readonly text: string;
  readonly font: (size: number) => string;
  readonly size: number;
  /** Between letters, in type sizes. */
  readonly spacing: number;
  readonly radius: number;
  readonly length: number;
  readonly colour: string;
}

export function feltTitles(words: Words): { blackjack: string; insurance: string } {
  const { t, language } = words;
  return {
    blackjack: t('felt.blackjack', { odds: oddsText(words, BLACKJACK_ODDS) }).toLocaleUpperCase(language),
    insurance: t('felt.insurance', { odds: oddsText(words, INSURANCE_ODDS) }).toLocaleUpperCase(language),
  };
}

export function paintPrint(
  brush: Brush,
  { layout: { print }, words, table: { rules }, palette }: Look,
): void {
  const { radius, height, halfWidth } = print;
  const titles = feltTitles(words);
  const band = height * BAND_SHARE;
  apart(brush, () => {
    brush.translate(print.x, print.y);
    paintBand(brush, palette, radius - band / 2, band / 2, Math.asin((halfWidth - band * 0.1) / radius));
    paintOnArc(brush, {
      text: titles.blackjack,
      font: serif,
      size: height * 0.27,
      spacing: 0.09,
      radius: radius - height * 0.675,
      length: halfWidth * 1.9,
      colour: palette.print(INK),
    });
    paintOnArc(brush, {
      text: dealerRule(words, rules, 'felt'),
      font: (size) => sans(500, size),
      size: Math.max(9.5, height * 0.17),
      spacing: 0.05,
      radius: radius - height * 0.425,
      length: halfWidth * 1.8,
      colour: palette.print('#ffffffd0'),
    });
    paintOnArc(brush, {
      text: titles.insurance,
      font: serif,
      size: band * 0.52,
      spacing: 0.2,
      radius: radius - band * 0.32,
      length: halfWidth * 1.75,
      colour: palette.print(INK),
    });
  });
}

function paintBand(brush: Brush, palette: Palette, radius: number, half: number, sweep: number): void {
  const [from, to] = [Math.PI / 2 - sweep, Math.PI / 2 + sweep];
  const band = new Path2D();
  band.arc(0, 0, radius + half, from, to);
  band.arc(radius * Math.cos(to), radius * Math.sin(to), half, to, to + Math.PI);
  band.arc(0, 0, radius - half, to, from, true);
  band.arc(radius * Math.cos(from), radius * Math.sin(from), half, from + Math.PI, from);
  fill(brush, palette.felt('#03271b70'), band);
  stroke(brush, palette.print('#e3c37aa8'), Math.max(1, half * 0.09), band);
}

/** Letter by letter, each at the place that the whole line gives it, which keeps the kerning. */
function paintOnArc(brush: Brush, { text, font, size, spacing, radius, length, colour }: Line): void {
  const letters = text.match(/\P{M}\p{M}*/gu) ?? [];
  const lengthAt = (type: number): number => {
    brush.font = font(type);
    return brush.measureText(text).width + (letters.length - 1) * spacing * type;
  };
  const type = size * Math.min(1, length / lengthAt(size));
  const start = -lengthAt(type) / 2;
  brush.fillStyle = colour;
  brush.textAlign = 'center';
  letters.forEach((letter, index) => {
    const end = brush.measureText(letters.slice(0, index + 1).join('')).width + index * spacing * type;
    apart(brush, () => {
      brush.rotate(-(start + end - brush.measureText(letter).width / 2) / radius);
      brush.fillText(letter, 0, radius);
    });
  });
}
