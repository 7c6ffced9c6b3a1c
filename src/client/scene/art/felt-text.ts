import type { Table } from '../../../config/table.ts';
import { blackjackOdds, INSURANCE_ODDS, type Odds } from '../../../engine/rules.ts';
import { dealerRule, gameName, oddsText } from '../../i18n/phrases.ts';
import type { Translator } from '../../i18n/translator.ts';
import { centreOf } from '../../layout/geometry.ts';
import { feltTextBounds } from '../../layout/felt.ts';
import { INSURANCE_BAND_SHARE } from '../../layout/layout.ts';
import type { SceneContext } from '../context.ts';
import { fill, stroke, type Context2D, type Picture } from './canvas.ts';
import { sansFont, serifFont, type Font } from './text.ts';
import { paintCurvedText, separateLetters, type CurvedText } from './curved-text.ts';

const INK = '#eed491';
const BRIGHT_INK = '#f8e4ae';

export function feltTitles(
  translator: Translator,
  table: Table,
): Record<'name' | 'blackjack' | 'insurance', string> {
  const { t, language } = translator;
  const title = (name: 'blackjack' | 'insurance', odds: Odds): string =>
    t(`felt.${name}`, { odds: oddsText(translator, odds) }).toLocaleUpperCase(language);
  return {
    name: gameName(translator, table),
    blackjack: title('blackjack', blackjackOdds(table.rules)),
    insurance: title('insurance', INSURANCE_ODDS),
  };
}

/** The serif has only Latin letters, and is not worth fetching for the figures of another script. */
function titleFont(title: string): Font {
  return separateLetters(title) ? serifFont : (size) => sansFont(700, size);
}

/** From the dealer outwards. The last lies in the band. */
export function feltTextLines({ layout, translator, table, palette }: SceneContext): CurvedText[] {
  const { radius, height, halfWidth, nameWidth } = layout.feltText;
  const titles = feltTitles(translator, table);
  const band = height * INSURANCE_BAND_SHARE;
  // A script with no capitals hangs below its line.
  const lift = (text: string): number => (separateLetters(text) ? 0 : 1);
  const foreshortening = layout.receding ? 0.84 : 1;
  const lines = [
    {
      text: titles.name,
      font: titleFont(titles.name),
      size: height * (0.32 - 0.07 * lift(titles.name)),
      spacing: 0.02,
      radius: radius - height * (0.76 + 0.06 * lift(titles.name)),
      length: nameWidth,
      colour: palette.ink(BRIGHT_INK),
    },
    {
      text: titles.blackjack,
      font: titleFont(titles.blackjack),
      size: height * 0.15,
      spacing: 0.16,
      radius: radius - height * (0.51 + 0.045 * lift(titles.blackjack)),
      length: halfWidth * 1.9,
      colour: palette.ink(INK),
    },
    {
      text: dealerRule(translator, table.rules, 'felt'),
      font: (size: number) => sansFont(500, size),
      size: Math.max(9.5, height * 0.135),
      spacing: 0.05,
      radius: radius - height * 0.335,
      length: halfWidth * 1.9,
      colour: palette.ink('#ffffffd0'),
    },
    {
      text: titles.insurance,
      font: titleFont(titles.insurance),
      size: band * 0.54,
      spacing: layout.receding ? 0.4 : 0.2,
      radius: radius - band * (0.31 + 0.06 * lift(titles.insurance)),
      length: halfWidth * 1.75,
      colour: palette.ink(INK),
    },
  ];
  return lines.map((line) => ({ ...line, size: line.size / foreshortening, foreshortening }));
}

export function feltTextPicture(context: SceneContext): Picture {
  const { feltText } = context.layout;
  const bounds = feltTextBounds(feltText);
  return {
    ...bounds,
    paint(ctx) {
      ctx.translate(0, feltText.y - centreOf(bounds).y);
      paintBand(ctx, context);
      for (const line of feltTextLines(context)) paintCurvedText(ctx, line);
    },
  };
}

function paintBand(ctx: Context2D, { layout: { feltText }, palette }: SceneContext): void {
  const half = (feltText.height * INSURANCE_BAND_SHARE) / 2;
  const radius = feltText.radius - half;
  const sweep = Math.asin((feltText.halfWidth - half * 0.2) / feltText.radius);
  const [from, to] = [Math.PI / 2 - sweep, Math.PI / 2 + sweep];
  const band = new Path2D();
  band.arc(0, 0, radius + half, from, to);
  band.arc(radius * Math.cos(to), radius * Math.sin(to), half, to, to + Math.PI);
  band.arc(0, 0, radius - half, to, from, true);
  band.arc(radius * Math.cos(from), radius * Math.sin(from), half, from + Math.PI, from);
  fill(ctx, palette.felt('#03271b70'), band);
  stroke(ctx, palette.ink('#e3c37aa8'), Math.max(1, half * 0.09), band);
}
