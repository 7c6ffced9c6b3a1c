import { ring } from './modes.ts';
import { rustle } from './noise.ts';
import type { Take } from './take.ts';

export function slide(take: Take): void {
  const { rate, chance, add } = take;
  const shoe = { seconds: 0.08, hertz: chance(3400, 4000), glide: 1.3, rise: 0.02, grain: 0.5 };
  const felt = { seconds: chance(0.2, 0.22), hertz: chance(2300, 2800), glide: 0.45, rise: 0.05, grain: 0.7 };
  add(rustle(shoe, rate, chance), 0, 0.7);
  flick(take, chance(0.03, 0.04), 0.5);
  add(rustle(felt, rate, chance), 0.035, 1);
}

export function turn(take: Take): void {
  const { rate, chance, add } = take;
  const landing = chance(0.075, 0.095);
  flick(take, 0, 0.5);
  add(rustle({ seconds: 0.09, hertz: 1300, glide: 2, rise: 0.05 }, rate, chance), 0.005, 0.5);
  flick(take, landing, 0.7);
  pat(take, landing + 0.002, 1);
}

export function shuffle(take: Take): void {
  const { rate, chance, add } = take;
  // The thumbs let the cards go slowly at first, then in a rush.
  for (let time = 0; time < 0.44; time += chance(0.6, 1.4) * (0.017 - 0.022 * time)) {
    flick(take, time, chance(0.5, 1) * (0.35 + 0.65 * Math.sin(time * 6)));
  }
  const squaring = { seconds: 0.2, hertz: 2800, glide: 0.6, rise: 0.06, grain: 0.9 };
  add(rustle(squaring, rate, chance), 0.44, 0.6);
  pat(take, chance(0.61, 0.63), 0.7);
}

/** A bent edge springing free. */
function flick({ rate, chance, add }: Take, time: number, gain: number): void {
  add(rustle({ seconds: 0.012, hertz: chance(2600, 4200), rise: 0.0004 }, rate, chance), time, 2 * gain);
  add(ring([[chance(800, 1200), 0.12, 0.018]], 0.03, rate), time, gain);
}

/** Card landing flat on padded felt. */
function pat({ rate, chance, add }: Take, time: number, gain: number): void {
  add(rustle({ seconds: 0.05, hertz: chance(800, 1000), rise: 0.002 }, rate, chance), time, 2.5 * gain);
  add(ring([[chance(200, 240), 0.15, 0.05]], 0.06, rate), time, gain);
}
