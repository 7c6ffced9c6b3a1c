import { Filter, sound } from '@pixi/sound';
import { questioner } from '../page/worker.ts';
import { EFFECTS, type Effect, type Piece } from './sounds.ts';
// Inline, because a sandboxed frame may not load a worker by its address.
import SynthWorker from './synth.worker.ts?worker&inline';
import type { Order } from './synth.worker.ts';
import type { Clip } from './synth/clip.ts';

const TAKES = 4;
const PITCHED: readonly Effect[] = ['offer', 'push', 'win'];
const FADE_SECONDS = 0.12;

interface Track {
  readonly piece: Piece;
  readonly alias: string;
  readonly fader: GainNode;
}

/** Plays through @pixi/sound what a worker synthesises. A sound that is not ready is skipped. */
export class Speaker {
  readonly #context = sound.context.audioContext;
  readonly #render = questioner<Order, Clip>(new SynthWorker());
  readonly #plays = new Map<Effect, number>();
  #track: Track | null = null;
  #tracksStarted = 0;

  constructor() {
    // Its own pause follows the window's focus, which any click on the host page takes away.
    sound.disableAutoPause = true;
  }

  async loadEffects(): Promise<void> {
    for (let take = 0; take < TAKES; take++) {
      for (const effect of EFFECTS) {
        sound.add(`${effect} ${take}`, { source: await this.#buffer({ effect, take }), preload: true });
      }
    }
  }

  setAwake(awake: boolean): Promise<void> {
    return awake ? this.#context.resume() : this.#context.suspend();
  }

  play(effect: Effect, volume: number): void {
    const plays = this.#plays.get(effect) ?? 0;
    const alias = `${effect} ${plays % TAKES}`;
    // A sound started on a sleeping context would come out late, together with all the others.
    if (this.#context.state !== 'running' || !sound.exists(alias)) return;
    this.#plays.set(effect, plays + 1);
    const speed = PITCHED.includes(effect) ? 1 : 0.96 + Math.random() * 0.08;
    void sound.play(alias, { volume, speed });
  }

  async setMusic(piece: Piece | null, volume: number): Promise<void> {
    if (this.#track && this.#track.piece !== piece) this.#stop(this.#track);
    if (!piece) return;
    const playing = this.#track;
    const track = playing ?? {
      piece,
      alias: `track ${this.#tracksStarted++}`,
      fader: new GainNode(this.#context, { gain: 0 }),
    };
    this.#track = track;
    this.#fade(track, volume);
    if (playing) return;

    const source = await this.#buffer({ piece });
    if (this.#track !== track) return;
    const music = sound.add(track.alias, { source, preload: true, loop: true });
    // A seamless loop does not begin in silence, so it would click without a rise of its own.
    const rise = new GainNode(this.#context, { gain: 0 });
    rise.gain.setTargetAtTime(1, this.#context.currentTime, FADE_SECONDS);
    music.filters = [new Filter(rise), new Filter(track.fader)];
    void music.play();
  }

  #stop(track: Track): void {
    this.#track = null;
    this.#fade(track, 0);
    setTimeout(() => sound.exists(track.alias) && sound.remove(track.alias), FADE_SECONDS * 6000);
  }

  #fade({ fader }: Track, volume: number): void {
    fader.gain.setTargetAtTime(volume, this.#context.currentTime, FADE_SECONDS);
  }

  async #buffer(order: Order): Promise<AudioBuffer> {
    const { sampleRate, channels } = await this.#render(order);
    const buffer = this.#context.createBuffer(channels.length, channels[0]?.length ?? 1, sampleRate);
    channels.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
    return buffer;
  }
}
