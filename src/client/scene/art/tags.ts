import type { Palette } from '../../brand/palette.ts';
import type { Art, Tone } from '../pieces.ts';
import {
  apart,
  fill,
  fitFont,
  rounded,
  sans,
  shaded,
  stroke,
  TO_BASELINE,
  withShadow,
  write,
  type Brush,
  type Picture,
} from './brush.ts';

/** A result keeps its colour under any brand. */
const looksIn = ({
  accent,
  print,
}: Palette): Record<Tone, { top: string; bottom: string; rim: string; ink: string }> => ({
  plain: { top: '#1a1f1d', bottom: '#090c0b', rim: accent('#e3c37a70'), ink: '#ffffff' },
  active: { top: '#ffffff', bottom: '#f6e7bb', rim: '#1d1503', ink: '#1d1503' },
  good: { top: '#fbe5a6', bottom: '#dfb65a', rim: '#fff6d9', ink: '#1d1503' },
  bad: { top: '#8f1c2a', bottom: '#5f0f1a', rim: '#ffb3b366', ink: '#ffffff' },
  even: { top: '#4d5b69', bottom: '#2e3842', rim: '#ffffff66', ink: '#ffffff' },
  stake: { top: '#1f1610', bottom: '#0f0a07', rim: accent('#b8934a'), ink: accent('#f3d991') },
  paid: { top: '#f3d991', bottom: '#dfb65a', rim: '#fff6d9', ink: '#1d1503' },
  prompt: { top: '#050806a0', bottom: '#050806a0', rim: print('#e3c37a40'), ink: accent('#f6e7bb') },
});

/** A pill of text. One that is too long loses its padding first, then its type size. */
export function tagPicture(art: Extract<Art, { kind: 'tag' }>, ruler: Brush, palette: Palette): Picture {
  const { tone, text, lead = '', size, maxWidth } = art;
  const { [tone]: look, plain } = looksIn(palette);
  const font = (px: number): string => (tone === 'prompt' ? sans(500, px * 0.88) : sans(700, px));
  const pointer = tone === 'active' ? size * 0.42 : 0;
  const paddings = lead === '' ? 2 : 3.4;
  const room = maxWidth - pointer;
  const type = fitFont(ruler, font, size * 0.7, lead + text, room - paddings * size * 0.12);
  const leadWidth = ruler.measureText(lead).width;
  const letters = ruler.measureText(text);
  const inked = leadWidth + letters.width;
  const padding = Math.min(size * (tone === 'prompt' ? 0.6 : 0.4), (room - inked) / paddings);
  const width = Math.max(size * 1.35, inked + paddings * padding + pointer);
  const left = -width / 2;
  const divide = left + pointer + (lead === '' ? 0 : leadWidth + padding * 1.7);
  const baseline = type * TO_BASELINE * (tone === 'prompt' ? 0.88 : 1);
  // Some Arabic letters hang deeper than the pill.
  const lift = Math.max(0, baseline + letters.actualBoundingBoxDescent - size * 0.46);

  return {
    width: width + size * 0.6,
    height: size * 1.6,
    paint(brush) {
      // Money is on a square label and a hand's total on a round one, so that neither is taken for the other.
      const corner = size * (tone === 'stake' || tone === 'paid' ? 0.2 : 0.5);
      const pill = rounded(left, -size / 2, width, size, corner);
      const body = shaded(brush.createLinearGradient(0, -size / 2, 0, size / 2), look.top, look.bottom);
      withShadow(brush, '#00000090', size * 0.18, size * 0.06, () => fill(brush, body, pill));
      brush.font = font(type);
      brush.textAlign = 'center';
      if (lead !== '') {
        apart(brush, () => {
          brush.clip(pill);
          brush.fillStyle = tone === 'plain' ? '#ffffff20' : plain.bottom;
          brush.fillRect(left, -size / 2, divide - left, size);
          brush.fillStyle = plain.ink;
          brush.fillText(lead, divide - padding * 0.7 - leadWidth / 2, baseline);
        });
      }
      stroke(brush, look.rim, Math.max(1, size / 24), pill);
      if (pointer > 0) {
        const side = size * 0.2;
        const arrow = new Path2D(
          `M${left + Math.max(padding * 0.9, side)} ${-side}l${side * 1.5} ${side}l${-side * 1.5} ${side}Z`,
        );
        fill(brush, lead === '' ? look.ink : plain.ink, arrow);
      }
      brush.fillStyle = look.ink;
      write(brush, text, (divide + width / 2 - (lead === '' ? 0 : padding * 0.3)) / 2, baseline - lift);
    },
  };
}
