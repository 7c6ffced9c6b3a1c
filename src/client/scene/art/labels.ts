import type { Art, Tone } from '../nodes.ts';
import type { Palette } from '../palette.ts';
import { fill, linear, stroke, withSavedState, withShadow, type Context2D, type Picture } from './canvas.ts';
import { roundedRect } from './shapes.ts';
import { BASELINE_OFFSET, drawText, fitFont, sansFont } from './text.ts';

/** A result keeps its colour under any brand. */
const stylesFor = ({
  accent,
  ink,
}: Palette): Record<Tone, Record<'top' | 'bottom' | 'border' | 'ink', string>> => ({
  plain: { top: '#1a1f1d', bottom: '#090c0b', border: accent('#e3c37a70'), ink: '#ffffff' },
  active: { top: '#ffffff', bottom: '#f6e7bb', border: '#1d1503', ink: '#1d1503' },
  good: { top: '#fbe5a6', bottom: '#dfb65a', border: '#fff6d9', ink: '#1d1503' },
  bad: { top: '#8f1c2a', bottom: '#5f0f1a', border: '#ffb3b366', ink: '#ffffff' },
  even: { top: '#4d5b69', bottom: '#2e3842', border: '#ffffff66', ink: '#ffffff' },
  stake: { top: '#1f1610', bottom: '#0f0a07', border: accent('#b8934a'), ink: accent('#f3d991') },
  paid: { top: '#f3d991', bottom: '#dfb65a', border: '#fff6d9', ink: '#1d1503' },
  lost: { top: '#5a1620', bottom: '#3a0c13', border: '#ffb3b366', ink: '#ffdedb' },
  prompt: { top: '#050806a0', bottom: '#050806a0', border: ink('#e3c37a40'), ink: accent('#f6e7bb') },
});

/** A pill of text. One that is too long loses its padding first, then its font size. */
export function labelPicture(
  art: Extract<Art, { kind: 'label' }>,
  measurer: Context2D,
  palette: Palette,
): Picture {
  const { tone, text, lead = '', size, maxWidth } = art;
  const { [tone]: style, plain } = stylesFor(palette);
  const font = (px: number): string => (tone === 'prompt' ? sansFont(500, px * 0.88) : sansFont(700, px));
  const pointer = tone === 'active' ? size * 0.42 : 0;
  const paddings = lead === '' ? 2 : 3.4;
  const room = maxWidth - pointer;
  const fontSize = fitFont(measurer, font, size * 0.7, lead + text, room - paddings * size * 0.12);
  const leadWidth = measurer.measureText(lead).width;
  const metrics = measurer.measureText(text);
  const textWidth = leadWidth + metrics.width;
  const padding = Math.min(size * (tone === 'prompt' ? 0.6 : 0.4), (room - textWidth) / paddings);
  const width = Math.max(size * 1.35, textWidth + paddings * padding + pointer);
  const left = -width / 2;
  const divider = left + pointer + (lead === '' ? 0 : leadWidth + padding * 1.7);
  const baseline = fontSize * BASELINE_OFFSET * (tone === 'prompt' ? 0.88 : 1);
  // Some Arabic letters hang deeper than the pill.
  const lift = Math.max(0, baseline + metrics.actualBoundingBoxDescent - size * 0.46);

  return {
    width: width + size * 0.6,
    height: size * 1.6,
    paint(ctx) {
      // Money is on a square label and a hand's total on a round one, so that neither is taken for the other.
      const corner = size * (['stake', 'paid', 'lost'].includes(tone) ? 0.2 : 0.5);
      const pill = roundedRect(left, -size / 2, width, size, corner);
      const body = linear(ctx, [0, -size / 2, 0, size / 2], style.top, style.bottom);
      withShadow(ctx, '#00000090', size * 0.18, size * 0.06, () => fill(ctx, body, pill));
      ctx.font = font(fontSize);
      ctx.textAlign = 'center';
      if (lead !== '') {
        withSavedState(ctx, () => {
          ctx.clip(pill);
          ctx.fillStyle = tone === 'plain' || tone === 'stake' ? '#ffffff20' : plain.bottom;
          ctx.fillRect(left, -size / 2, divider - left, size);
          ctx.fillStyle = plain.ink;
          ctx.fillText(lead, divider - padding * 0.7 - leadWidth / 2, baseline);
        });
      }
      stroke(ctx, style.border, Math.max(1, size / 24), pill);
      if (pointer > 0) {
        const side = size * 0.2;
        const arrow = new Path2D(
          `M${left + Math.max(padding * 0.9, side)} ${-side}l${side * 1.5} ${side}l${-side * 1.5} ${side}Z`,
        );
        fill(ctx, lead === '' ? style.ink : plain.ink, arrow);
      }
      ctx.fillStyle = style.ink;
      drawText(ctx, text, (divider + width / 2 - (lead === '' ? 0 : padding * 0.3)) / 2, baseline - lift);
    },
  };
}
