/** The table is playable without its logo, so one that cannot be had is only reported. */
export async function loadLogo(src: string): Promise<HTMLImageElement | undefined> {
  // Without CORS, drawing it would bar the whole felt from WebGL.
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src });
  try {
    await image.decode();
    return image;
  } catch {
    console.warn(
      'brand.logo could not be loaded. From another origin it needs "Access-Control-Allow-Origin: *".',
    );
    return undefined;
  }
}
