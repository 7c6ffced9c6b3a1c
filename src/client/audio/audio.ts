import { retryableImport } from '../boot/retryable-import.ts';
import type { TableEvent, TableView } from '../game/presenter.ts';
import type { Settings } from '../game/settings.ts';
import { roundResultOf, type RoundResult } from '../game/shown-round.ts';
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

  play(event: TableEvent, view: TableView): void {
    const effect = effectFor(event, view);
    if (effect && this.#audible()) this.#player?.play(effect, gain(this.#settings.effectsVolume));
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

const RESULT_EFFECTS: Record<RoundResult, Effect> = {
  won: 'win',
  even: 'push',
  part: 'chips',
  lost: 'chips',
  void: 'chips',
};

/** The sound that an event begins with. By the time of `settled`, the cards already show the result. */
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
      return round && RESULT_EFFECTS[roundResultOf(round)];
    case 'rail-moved':
    case 'turn':
      return null;
  }
}
