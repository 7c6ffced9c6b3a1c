import { Filter, sound, type IMediaContext } from '@pixi/sound';
import { workerClient } from '../game/worker-client.ts';
import { CHIMES, EFFECTS, type Effect, type MusicTrack } from './sounds.ts';
// Inline, because a sandboxed frame may not load a worker by its address.
import SynthWorker from './synth.worker.ts?worker&inline';
import type { SynthRequest } from './synth.worker.ts';
import type { Clip } from './synth/signal.ts';

const VARIATIONS = 4;
const FADE_SECONDS = 0.12;

interface Track {
  readonly music: MusicTrack;
  readonly alias: string;
  readonly fader: GainNode;
}

/** Plays what a worker synthesises. A sound that is not ready is skipped. */
export class SoundPlayer {
  readonly #context = sound.context.audioContext;
  /** The last node of @pixi/sound's own chain, which the music passes through too. */
  readonly #output = (sound.context as IMediaContext & { readonly compressor: AudioNode }).compressor;
  readonly #render = workerClient<SynthRequest, Clip>(new SynthWorker());
  readonly #effects = new Map<Effect, AudioBuffer[]>();
  /** The effects that were scheduled, each with its time on the audio clock. */
  readonly #scheduled = new Map<AudioBufferSourceNode, number>();
  readonly #plays = new Map<Effect, number>();
  #track: Track | null = null;
  #tracksStarted = 0;

  constructor() {
    // Its own pause follows the window's focus, which any click on the host page takes away.
    sound.disableAutoPause = true;
  }

  async loadEffects(): Promise<void> {
    for (let variation = 0; variation < VARIATIONS; variation++) {
      // Cards and chips are heard so often that one sound would wear. A chime is not, and is slow to synthesise.
      for (const effect of EFFECTS.filter((name) => variation === 0 || !isChime(name))) {
        const buffer = await this.#synthesise({ effect, variation });
        this.#effects.set(effect, [...(this.#effects.get(effect) ?? []), buffer]);
      }
    }
  }

  setRunning(running: boolean): Promise<void> {
    if (running) return this.#context.resume();
    // The audio clock stops and the table does not, so they would be heard late.
    this.cancelPending();
    return this.#context.suspend();
  }

  /** After `delay` seconds on the audio clock, which takes no script when the time comes. @pixi/sound cannot do that. */
  play(effect: Effect, volume: number, delay: number): void {
    const context = this.#context;
    const plays = this.#plays.get(effect) ?? 0;
    const variations = this.#effects.get(effect) ?? [];
    const buffer = variations[plays % variations.length];
    // A sound started on a sleeping context would come out late, together with all the others.
    if (context.state !== 'running' || !buffer) return;
    this.#plays.set(effect, plays + 1);
    const playbackRate = isChime(effect) ? 1 : 0.96 + Math.random() * 0.08;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    source.connect(new GainNode(context, { gain: volume })).connect(this.#output);
    const time = context.currentTime + delay;
    source.start(time);
    this.#scheduled.set(source, time);
  }

  /** An effect that has begun is left to die away. */
  cancelPending(): void {
    for (const [source, time] of this.#scheduled) if (time > this.#context.currentTime) source.stop();
    this.#scheduled.clear();
  }

  async setMusic(music: MusicTrack | null, volume: number): Promise<void> {
    if (this.#track && this.#track.music !== music) this.#stop(this.#track);
    if (!music) return;
    const playing = this.#track;
    const track = playing ?? {
      music,
      alias: `track ${this.#tracksStarted++}`,
      fader: new GainNode(this.#context, { gain: 0 }),
    };
    this.#track = track;
    this.#fade(track, volume);
    if (playing) return;

    const source = await this.#synthesise({ music });
    if (this.#track !== track) return;
    const loop = sound.add(track.alias, { source, preload: true, loop: true });
    // A seamless loop does not begin in silence, so it would click without a rise of its own.
    const fadeIn = new GainNode(this.#context, { gain: 0 });
    fadeIn.gain.setTargetAtTime(1, this.#context.currentTime, FADE_SECONDS);
    loop.filters = [new Filter(fadeIn), new Filter(track.fader)];
    void loop.play();
  }

  #stop(track: Track): void {
    this.#track = null;
    this.#fade(track, 0);
    setTimeout(() => sound.exists(track.alias) && sound.remove(track.alias), FADE_SECONDS * 6000);
  }

  #fade({ fader }: Track, volume: number): void {
    fader.gain.setTargetAtTime(volume, this.#context.currentTime, FADE_SECONDS);
  }

  async #synthesise(request: SynthRequest): Promise<AudioBuffer> {
    const { sampleRate, channels } = await this.#render(request);
    const buffer = this.#context.createBuffer(channels.length, channels[0]?.length ?? 1, sampleRate);
    channels.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
    return buffer;
  }
}

function isChime(effect: Effect): boolean {
  return CHIMES.some((chime) => chime === effect);
}
