import '../../../.generated/fonts.css';

const FACES = ['500 1em "Barlow Semi Condensed"', '700 1em "Barlow Semi Condensed"'];
const FELT_FACE = '700 1em "FeltText Display"';

/**
 * Text on a canvas is drawn once, so its fonts must be there first. A browser fetches only the parts of a
 * font that the sample needs. One that fails to arrive leaves the system's font, which is still readable.
 */
export async function loadFonts(sample: string, feltSample: string): Promise<void> {
  await Promise.allSettled([
    ...FACES.map((face) => document.fonts.load(face, sample)),
    document.fonts.load(FELT_FACE, feltSample),
  ]);
}
