import { retryableImport } from '../boot/retryable-import.ts';
import { celebrationOf } from '../game/celebration.ts';
import type { Step, TableEvent, TableView } from '../game/presenter.ts';
import type { Settings } from '../game/settings.ts';
import { roundResultOf } from '../game/shown-round.ts';
import type { SoundPlayer } from './sound-player.ts';
import type { Effect } from './sounds.ts';

/** The events that browsers count as a gesture, by mouse, finger or key. */
const GESTURES = ['pointerup', 'click', 'keydown'];

const loadPlayer = retryableImport(() => import('./sound-player.ts'));

/** Decides when the table is heard. Nothing waits for it, and if it fails the game goes on in silence. */
export class TableAudio {
  #settings: Settings;
  #player: SoundPlayer | null = null;
  #loading = false;
  #gestured = false;
  #stopped = false;

  constructor(settings: Settings) {
    this.#settings = settings;
    // On every gesture, because iOS suspends the sound after a switch to another app.
    for (const gesture of GESTURES) {
      addEventListener(gesture, () => {
        this.#gestured = true;
        this.#update();
      });
    }
    document.addEventListener('visibilitychange', () => this.#update());
  }

  apply(settings: Settings): void {
    this.#settings = settings;
    this.#update();
  }

  /** For good, when the game has ended and its Mute button is out of reach. */
  stop(): void {
    this.#stopped = true;
    this.#update();
  }

  /** Each `delay` is in seconds from now. Returns a way to call off the sounds that have not begun. */
  schedule(cues: readonly (Step & { readonly delay: number })[]): () => void {
    const player = this.#audible() ? this.#player : null;
    for (const { event, view, delay } of cues) {
      const effect = effectFor(event, view);
      if (effect) player?.play(effect, gain(this.#settings.effectsVolume), delay);
    }
    return () => player?.cancelPending();
  }

  #audible(): boolean {
    return this.#gestured && !this.#stopped && !this.#settings.muted && !document.hidden;
  }

  #update(): void {
    const { soundtrack, musicVolume } = this.#settings;
    if (this.#player) {
      this.#player.setRunning(this.#audible()).catch(warnNoSound);
      this.#player.setMusic(soundtrack === 'none' ? null : soundtrack, gain(musicVolume)).catch(warnNoSound);
    } else if (this.#audible() && !this.#loading) {
      this.#loading = true;
      // After a failed download, the next gesture tries again.
      void this.#load()
        .catch(warnNoSound)
        .then(() => (this.#loading = false));
    }
  }

  async #load(): Promise<void> {
    const player = new (await loadPlayer()).SoundPlayer();
    this.#player = player;
    this.#update();
    await player.loadEffects();
  }
}

/** Squared, so that equal steps of a slider sound about equal. */
function gain(percent: number): number {
  return (percent / 100) ** 2;
}

function warnNoSound(error: unknown): void {
  console.warn('The table has no sound.', error);
}

/** The sound of an event. By the time of `settled`, the cards already show the result. */
export function effectFor(event: TableEvent, { round }: TableView): Effect | null {
  switch (event.type) {
    case 'card':
    case 'dealer-card':
      return 'slide';
    case 'revealed':
    case 'peek':
      return 'turn';
    case 'chip-placed':
    case 'chip-taken':
    case 'even-money':
      return 'chip';
    case 'opened':
    case 'bets-cleared':
    case 'bets-changed':
    case 'insured':
    case 'doubled':
    case 'split':
    case 'surrendered':
    case 'side-bets':
      return 'chips';
    case 'table-cleared':
      return 'shuffle';
    case 'offer':
      return 'offer';
    case 'settled':
      return round && (celebrationOf(round) ?? (roundResultOf(round) === 'even' ? 'push' : 'chips'));
    case 'rail-moved':
    case 'turn':
      return null;
  }
}
