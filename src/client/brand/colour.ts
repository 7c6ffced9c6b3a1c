type Triple = [number, number, number];

function channelsOf(hex: string): Triple {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255) as Triple;
}

/** Hue in twelfths of a turn, saturation and lightness from 0 to 1. */
function hslOf(hex: string): Triple {
  const [r, g, b] = channelsOf(hex);
  const [most, least] = [Math.max(r, g, b), Math.min(r, g, b)];
  const [range, lightness] = [most - least, (most + least) / 2];
  if (range === 0) return [0, 0, lightness];
  const sixths = most === r ? (g - b) / range : most === g ? 2 + (b - r) / range : 4 + (r - g) / range;
  return [2 * sixths, range / (1 - Math.abs(2 * lightness - 1)), lightness];
}

function hexOf([hue, saturation, lightness]: Triple): string {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const channels = [0, 8, 4].map((offset) => {
    const place = (offset + hue + 24) % 12;
    return Math.round(255 * (lightness - reach * Math.max(-1, Math.min(place - 3, 9 - place, 1))));
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** As WCAG defines it. */
export function luminanceOf(hex: string): number {
  const [r, g, b] = channelsOf(hex).map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  ) as Triple;
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

export function lightenedTo(luminance: number, hex: string): string {
  const [hue, saturation, from] = hslOf(hex);
  let colour = hex;
  for (let lightness = from; luminanceOf(colour) < luminance; lightness += 0.01) {
    colour = hexOf([hue, saturation, Math.min(1, lightness)]);
  }
  return colour;
}

/** Gives, for any shade of `from`, the shade that stands to `to` as it does to `from`. Opacity is kept. */
export function retinting(from: string, to: string): (shade: string) => string {
  const [[hue0, saturation0, lightness0], [hue1, saturation1, lightness1]] = [hslOf(from), hslOf(to)];
  return (shade) => {
    const [hue, saturation, lightness] = hslOf(shade);
    const relit =
      lightness <= lightness0
        ? (lightness * lightness1) / lightness0
        : 1 - ((1 - lightness) * (1 - lightness1)) / (1 - lightness0);
    return (
      hexOf([hue + hue1 - hue0, Math.min(1, (saturation * saturation1) / saturation0), relit]) +
      shade.slice(7)
    );
  };
}
