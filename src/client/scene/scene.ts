import { Container, Sprite, Texture, type Renderer } from 'pixi.js';
import type { Cue, Presenter, TableView } from '../game/cues.ts';
import { paintBackdrop } from './art/backdrop.ts';
import { chipSet } from './chip-set.ts';
import { choreograph, handOverSplitCard } from './choreography.ts';
import { Clock, type Motion } from './clock.ts';
import { compose } from './compose.ts';
import type { Look } from './look.ts';
import type { Setting } from './setting.ts';
import { Moves } from './moves.ts';
import type { Piece } from './pieces.ts';
import { inSpareTime, likelyArt } from './rehearsal.ts';
import { largestSide } from './renderer.ts';
import { Sprites } from './sprites.ts';
import { paintTexture, Textures } from './textures.ts';

/** The table on its canvas. It is told what to show, and decides nothing. */
export class Scene implements Presenter {
  readonly #renderer: Renderer;
  readonly #motion: () => Motion;
  readonly #textures = new Textures();
  readonly #sprites = new Sprites(this.#textures);
  readonly #backdrop = new Sprite();
  readonly #root = new Container({ children: [this.#backdrop, this.#sprites.container] });
  readonly #clock = new Clock(() => this.#draw());
  #setting: Setting;
  #view: TableView = { slip: [], rail: null, round: null };
  #pieces: readonly Piece[] = [];
  #whenStill: (() => void)[] = [];
  #drawAsked = false;
  #stopRehearsing: (() => void) | null = null;

  /** `motion` is asked anew for each cue. */
  constructor(renderer: Renderer, look: Look, motion: () => Motion) {
    this.#renderer = renderer;
    this.#motion = motion;
    this.#setting = this.#dress(look);
    this.canvas.addEventListener('webglcontextrestored', () => this.#draw());
    this.canvas.addEventListener('contextrestored', () => this.#draw());
  }

  get canvas(): HTMLCanvasElement {
    return this.#renderer.canvas;
  }

  /** For a new size, pixel ratio, language or brand. Whatever is in flight lands first. */
  restyle(look: Look): void {
    this.#clock.finish();
    this.#setting = this.#dress(look);
    this.show(this.#view);
    if (this.#stopRehearsing) this.#rehearse();
  }

  show(view: TableView): void {
    this.#aimAt(view);
    this.#rest();
  }

  play(cue: Cue, view: TableView): Promise<void> {
    this.#aimAt(view);
    if (cue.type === 'split' && view.round) handOverSplitCard(this.#sprites, view.round, cue.hand);
    const moves = new Moves(this.#clock.timeline(), this.#sprites, this.#textures, this.#pieces);
    choreograph({ ...this.#setting, moves, view }, cue);
    return this.#clock.run(moves.timeline, this.#motion(), () => this.#rest());
  }

  /** What can wait until the table is playable: the court figures, and painting the cards ahead of need. */
  async finishLoading(): Promise<void> {
    await this.#textures.loadFigures((change) => {
      this.#whenStill.push(change);
      if (!this.#clock.running) this.#rest();
    });
    this.#rehearse();
  }

  /** Painting a card and handing it to the GPU costs more than several frames of moving it. */
  #rehearse(): void {
    this.#stopRehearsing?.();
    this.#stopRehearsing = inSpareTime(
      likelyArt(this.#setting),
      () => !this.#clock.running,
      (art) => this.#renderer.texture.initSource(this.#textures.get(art).source),
    );
  }

  #aimAt(view: TableView): void {
    this.#clock.finish();
    this.#view = view;
    this.#pieces = compose(this.#setting, view);
  }

  #rest(): void {
    for (const change of this.#whenStill.splice(0)) change();
    this.#sprites.set(this.#pieces);
    this.#textures.trim();
    this.#draw();
  }

  /** Once the work in hand is done, so that a tick which ends one cue and starts the next draws once. */
  #draw(): void {
    if (this.#drawAsked) return;
    this.#drawAsked = true;
    queueMicrotask(() => {
      this.#drawAsked = false;
      this.#renderer.render(this.#root);
    });
  }

  #dress(look: Look): Setting {
    const { table, words, layout, pixelRatio, palette } = look;
    const { width, height } = layout;
    const resolution = Math.min(pixelRatio, largestSide(this.#renderer) / Math.max(width, height));
    this.#renderer.resize(width, height, resolution);
    this.#textures.restyle(resolution, layout.card, palette);
    const old = this.#backdrop.texture;
    this.#backdrop.texture = paintTexture(this.canvas.width, this.canvas.height, resolution, (brush) =>
      paintBackdrop(brush, look),
    );
    if (old !== Texture.EMPTY) old.destroy(true);
    return { layout, words, chips: chipSet(table, words) };
  }
}
