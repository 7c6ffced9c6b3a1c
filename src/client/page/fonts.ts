import '../../../.generated/fonts.css';
import { sansFont, serifFont } from '../scene/art/canvas.ts';

/**
 * Text on a canvas is drawn once, so its fonts must be there first. A browser fetches only the parts of a
 * font that the sample needs. One that fails to arrive leaves the system's font, which is still readable.
 */
export async function loadFonts(sample: string, feltSample: string): Promise<void> {
  await Promise.allSettled([
    ...[sansFont(500, 16), sansFont(700, 16)].map((face) => document.fonts.load(face, sample)),
    document.fonts.load(serifFont(16), feltSample),
  ]);
}
