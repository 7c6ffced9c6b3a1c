import { LogOut } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Playback } from '../game/playback.ts';
import { Face } from './face.tsx';
import { Fitted } from './fitted.tsx';
import { timeOf } from './past-round.tsx';
import { placed, type TableProps } from './props.ts';

/** Takes the place of the controls while a past round is on the table. */
export function PlaybackBar({
  playback,
  game,
  words,
  layout,
}: TableProps & { readonly playback: Playback }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus(), []);
  return (
    <>
      <div class="plaque-place" style={placed(layout.controls.centre)}>
        <p class="plaque playback" data-plaque="playback">
          <Fitted class="title" text={words.t('history.playing')} room={layout} />
          <Fitted class="detail" text={timeOf(words, playback.past)} room={layout} />
        </p>
      </div>
      <div class="group wing left" style={placed(layout.controls.left)}>
        <div class="slot">
          <button
            ref={button}
            type="button"
            class="control blue"
            data-action="end-playback"
            onClick={() => game.endPlayback()}
          >
            <Face icon={LogOut} word={words.t('history.back')} layout={layout} />
          </button>
        </div>
      </div>
    </>
  );
}
