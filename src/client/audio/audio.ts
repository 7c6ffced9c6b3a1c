import type { Cue, TableView } from '../game/cues.ts';
import type { Settings } from '../game/settings.ts';
import { effectFor } from './effect-for.ts';
import type { Speaker } from './speaker.ts';

/** The events that browsers count as a gesture, by mouse, finger or key. */
const GESTURES = ['pointerup', 'click', 'keydown'];

/** Decides when the table is heard. Nothing waits for it, and if it fails the game goes on in silence. */
export class Audio {
  #settings: Settings;
  #speaker: Speaker | null = null;
  #asked = false;
  #gestured = false;

  constructor(settings: Settings) {
    this.#settings = settings;
    // On every gesture, because iOS suspends the sound after a switch to another app.
    for (const gesture of GESTURES) {
      addEventListener(gesture, () => {
        this.#gestured = true;
        this.#follow();
      });
    }
    document.addEventListener('visibilitychange', () => this.#follow());
  }

  apply(settings: Settings): void {
    this.#settings = settings;
    this.#follow();
  }

  play(cue: Cue, view: TableView): void {
    const effect = effectFor(cue, view);
    if (effect && this.#audible()) this.#speaker?.play(effect, gain(this.#settings.effectsVolume));
  }

  #audible(): boolean {
    return this.#gestured && !this.#settings.muted && !document.hidden;
  }

  #follow(): void {
    const { soundtrack, musicVolume } = this.#settings;
    if (this.#speaker) {
      this.#speaker.setAwake(this.#audible()).catch(goOnInSilence);
      this.#speaker
        .setMusic(soundtrack === 'none' ? null : soundtrack, gain(musicVolume))
        .catch(goOnInSilence);
    } else if (this.#audible() && !this.#asked) {
      this.#asked = true;
      this.#load().catch(goOnInSilence);
    }
  }

  async #load(): Promise<void> {
    const speaker = new (await import('./speaker.ts')).Speaker();
    this.#speaker = speaker;
    this.#follow();
    await speaker.loadEffects();
  }
}

/** Squared, so that equal steps of a slider sound about equal. */
function gain(percent: number): number {
  return (percent / 100) ** 2;
}

function goOnInSilence(error: unknown): void {
  console.warn('The table has no sound.', error);
}
