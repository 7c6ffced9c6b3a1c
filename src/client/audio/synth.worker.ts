import type { Effect, Piece } from './sounds.ts';
import { renderEffect } from './synth/effects.ts';
import { renderPiece } from './synth/music.ts';

export type Order = { readonly effect: Effect; readonly take: number } | { readonly piece: Piece };

addEventListener('message', ({ data: order }: MessageEvent<Order>) => {
  const clip = 'piece' in order ? renderPiece(order.piece) : renderEffect(order.effect, order.take);
  postMessage(clip, { transfer: clip.channels.map(({ buffer }) => buffer) });
});
