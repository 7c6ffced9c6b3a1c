import { Container, Sprite, Texture, type Renderer } from 'pixi.js';
import type { Presenter, TableEvent, TableView } from '../game/presenter.ts';
import { Animator } from './animator.ts';
import { paintBackdrop } from './art/table.ts';
import { compose } from './compose.ts';
import type { SceneContext } from './context.ts';
import { animateEvent, animateEnlarging, keyAfterSplit } from './event-animations.ts';
import type { SceneNode } from './nodes.ts';
import { maxTextureSize } from './renderer.ts';
import { Sprites } from './sprites.ts';
import { forEachWhenIdle, likelyArt } from './texture-warmup.ts';
import { paintTexture, Textures } from './textures.ts';
import { TimelineRunner, type MotionOptions } from './timeline-runner.ts';

/** The table on its canvas. It is told what to show, and decides nothing. */
export class Scene implements Presenter {
  readonly #renderer: Renderer;
  readonly #motion: () => MotionOptions;
  readonly #textures: Textures;
  readonly #sprites: Sprites;
  readonly #backdrop = new Sprite();
  readonly #root: Container;
  readonly #runner = new TimelineRunner(() => this.#draw());
  #context: SceneContext;
  #view: TableView = { slip: [], rail: null, round: null };
  #nodes: readonly SceneNode[] = [];
  #whenIdle: (() => void)[] = [];
  #drawQueued = false;
  #stopWarmup: (() => void) | null = null;

  /** `motion` is asked anew for each event. */
  constructor(renderer: Renderer, context: SceneContext, motion: () => MotionOptions) {
    this.#renderer = renderer;
    this.#motion = motion;
    this.#context = context;
    this.#textures = new Textures(context);
    this.#sprites = new Sprites(this.#textures);
    this.#root = new Container({ children: [this.#backdrop, this.#sprites.container] });
    this.#repaint();
    this.canvas.addEventListener('webglcontextrestored', () => this.#draw());
    this.canvas.addEventListener('contextrestored', () => this.#draw());
  }

  get canvas(): HTMLCanvasElement {
    return this.#renderer.canvas;
  }

  /** For a new size, pixel ratio, language or brand. Whatever is in flight lands first. */
  restyle(context: SceneContext): void {
    this.#runner.finish();
    this.#context = context;
    this.#repaint();
    this.show(this.#view);
    // When a phone is turned, Chromium loads the fonts again, and what is painted meanwhile is in the system's.
    if (document.fonts.status === 'loading')
      void document.fonts.ready.then(() => this.#changeWhenIdle(() => this.#repaint()));
  }

  show(view: TableView): void {
    const { round, enlarged } = this.#view;
    this.#setView(view);
    if (round && round === view.round && (enlarged ?? null) !== (view.enlarged ?? null))
      void this.#animate(animateEnlarging);
    else this.#drawAtRest();
  }

  play(event: TableEvent, view: TableView): Promise<void> {
    this.#setView(view);
    const { round } = view;
    if (event.type === 'split' && round) this.#sprites.rename((key) => keyAfterSplit(key, round, event.hand));
    return this.#animate((animator) => animateEvent({ ...this.#context, animator, view }, event));
  }

  /** What can wait until the table is playable: the court figures, and painting the cards ahead of need. */
  async finishLoading(): Promise<void> {
    await this.#textures.loadFigures((change) => this.#changeWhenIdle(change));
    this.#warmUpTextures();
  }

  #changeWhenIdle(change: () => void): void {
    this.#whenIdle.push(change);
    if (!this.#runner.running) this.#drawAtRest();
  }

  #animate(fill: (animator: Animator) => void): Promise<void> {
    const animator = new Animator(this.#runner.timeline(), this.#sprites, this.#nodes);
    fill(animator);
    return this.#runner.run(animator.timeline, this.#motion(), () => this.#drawAtRest());
  }

  #warmUpTextures(): void {
    this.#stopWarmup?.();
    this.#stopWarmup = forEachWhenIdle(
      likelyArt(this.#context),
      () => !this.#runner.running,
      (art) => this.#renderer.texture.initSource(this.#textures.get(art).source),
    );
  }

  #setView(view: TableView): void {
    this.#runner.finish();
    this.#view = view;
    this.#nodes = compose(this.#context, view);
  }

  #drawAtRest(): void {
    for (const change of this.#whenIdle.splice(0)) change();
    this.#sprites.set(this.#nodes);
    this.#textures.trim(this.#nodes.length);
    this.#draw();
  }

  /** Once the work in hand is done, so that a tick which ends one event and starts the next draws once. */
  #draw(): void {
    if (this.#drawQueued) return;
    this.#drawQueued = true;
    queueMicrotask(() => {
      this.#drawQueued = false;
      this.#renderer.render(this.#root);
    });
  }

  #repaint(): void {
    const { layout, pixelRatio } = this.#context;
    const { width, height } = layout;
    const resolution = Math.min(pixelRatio, maxTextureSize(this.#renderer) / Math.max(width, height));
    this.#renderer.resize(width, height, resolution);
    this.#textures.reset(resolution, this.#context);
    const old = this.#backdrop.texture;
    this.#backdrop.texture = paintTexture(this.canvas.width, this.canvas.height, resolution, (ctx) =>
      paintBackdrop(ctx, this.#context),
    );
    if (old !== Texture.EMPTY) old.destroy(true);
    if (this.#stopWarmup) this.#warmUpTextures();
  }
}
