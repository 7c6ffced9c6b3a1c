import { centreOf, degrees, type Point } from '../layout/geometry.ts';
import type { Layout } from '../layout/layout.ts';

import { mix, travel, type Moves } from './moves.ts';
import { LAYERS, piece } from './pieces.ts';

const RIFFLED = 12;
const SPARKS = 14;

/** Two packets riffle into one in front of the dealer, and it goes back into the shoe. */
export function shuffle(moves: Moves, { dealer, shoe, card }: Layout, at: number): void {
  const centre = centreOf(dealer);
  for (let index = 0; index < RIFFLED; index++) {
    const side = index % 2 === 0 ? -1 : 1;
    const squared = { x: centre.x, y: centre.y - index * card * 0.006, rotation: 0 };
    const packet = { ...squared, x: centre.x + side * card * 0.62, rotation: degrees(side * 14) };
    const art = { kind: 'back', lifted: 0, size: card } as const;
    const sprite = moves.hidden({
      ...piece(`riffle ${index}`, art, packet, LAYERS.cards + index),
      ...packet,
    });
    sprite.scale.set(0.8);
    moves.over({ at, duration: 0.1 }, 'none', (progress) => (sprite.alpha = progress));
    moves.over({ at: at + 0.1 + index * 0.018, duration: 0.11 }, 'power1.in', (progress) =>
      travel(sprite, packet, squared, progress),
    );
    moves.over({ at: at + 0.44, duration: 0.2 }, 'power2.inOut', (progress) => {
      travel(sprite, squared, shoe, progress);
      sprite.scale.set(mix(0.8, shoe.card / card, progress));
      sprite.alpha = Math.min(1, (1 - progress) * 3);
    });
  }
}

export function celebrate(moves: Moves, { card }: Layout, places: readonly Point[], at: number): void {
  places.forEach((place, which) => {
    for (let index = 0; index < SPARKS; index++) {
      // The golden angle spreads any number of sparks evenly.
      const angle = (index + which) * 2.39996;
      const reach = card * (0.6 + 0.18 * (index % 5));
      const art = { kind: 'spark', size: Math.round(card * 0.42) } as const;
      const sprite = moves.hidden(piece(`spark ${which} ${index}`, art, place, LAYERS.air));
      moves.over({ at: at + (index % 4) * 0.03, duration: 0.55 }, 'power2.out', (progress) => {
        const rise = Math.sin(angle) * 0.7 - 0.45;
        sprite.position.set(place.x + Math.cos(angle) * reach * progress, place.y + rise * reach * progress);
        sprite.rotation = progress * 1.5;
        sprite.scale.set(0.5 + 0.2 * (index % 4));
        sprite.alpha = Math.min(1, (1 - progress) * 6);
      });
    }
  });
}
