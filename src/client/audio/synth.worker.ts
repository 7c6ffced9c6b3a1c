import type { Effect, MusicTrack } from './sounds.ts';
import { renderEffect } from './synth/effects.ts';
import { renderMusic } from './synth/music.ts';

export type SynthRequest =
  { readonly effect: Effect; readonly variation: number } | { readonly music: MusicTrack };

addEventListener('message', ({ data: request }: MessageEvent<SynthRequest>) => {
  const clip =
    'music' in request ? renderMusic(request.music) : renderEffect(request.effect, request.variation);
  postMessage(clip, { transfer: clip.channels.map(({ buffer }) => buffer) });
});
