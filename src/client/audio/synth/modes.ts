import type { Samples } from './clip.ts';
import { silence } from './samples.ts';

/** One way in which a struck or plucked thing vibrates. It falls by 60 dB in `life` seconds. */
export type Mode = readonly [hertz: number, gain: number, life: number];

export function ring(modes: readonly Mode[], seconds: number, rate: number): Samples {
  const sound = silence(seconds, rate);
  for (const [hertz, gain, life] of modes) {
    // Above half the sample rate, a mode would fold back as a false pitch.
    if (hertz > 0.45 * rate) continue;
    const turn = (2 * Math.PI * hertz) / rate;
    const decay = 0.001 ** (1 / (life * rate));
    const pull = 2 * decay * Math.cos(turn);
    const drag = decay * decay;
    const end = Math.min(sound.length, 1.3 * life * rate);
    // A dying sine obeys this recurrence, which costs far less than a Math.sin a sample.
    let before = 0;
    let now = gain * Math.sin(turn);
    for (let i = 1; i < end; i++) {
      sound[i] = (sound[i] ?? 0) + now;
      const next = pull * now - drag * before;
      before = now;
      now = next;
    }
  }
  return sound;
}
