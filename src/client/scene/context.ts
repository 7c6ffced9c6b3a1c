import type { ShownTable } from '../game/tables.ts';
import type { Translator } from '../i18n/translator.ts';
import type { Layout } from '../layout/layout.ts';
import type { Palette } from './palette.ts';

/** All that a picture of the table depends on, apart from the cards and chips that lie on it. */
export interface SceneContext {
  readonly table: ShownTable;
  readonly translator: Translator;
  readonly layout: Layout;
  readonly pixelRatio: number;
  readonly palette: Palette;
  readonly logo?: HTMLImageElement;
}

/** Nothing for an image that cannot be had. */
export function loadImage(src: string): Promise<HTMLImageElement | undefined> {
  // Without CORS, drawing it would bar the whole canvas from WebGL.
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src });
  return image.decode().then(
    () => image,
    () => undefined,
  );
}

/** The table is playable without its logo, so one that cannot be had is only reported. */
export async function loadLogo(src: string): Promise<HTMLImageElement | undefined> {
  const logo = await loadImage(src);
  if (!logo)
    console.warn(
      'brand.logo could not be loaded. From another origin it needs "Access-Control-Allow-Origin: *".',
    );
  return logo;
}
