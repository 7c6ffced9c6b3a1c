import { Container, Sprite, Texture, type Renderer } from 'pixi.js';
import { retryableImport } from '../boot/retryable-import.ts';
import type { Step, TableEvent, TableView } from '../game/presenter.ts';
import { paintBackdrop } from './art/table.ts';
import { compose } from './compose.ts';
import type { SceneContext } from './context.ts';
import type { animate, SceneEvent } from './motion/animations.ts';
import type { SceneNode } from './nodes.ts';
import { maxTextureSize } from './renderer.ts';
import { Sprites } from './sprites.ts';
import { StepRunner, type MotionOptions, type PreparedStep } from './step-runner.ts';
import { forEachWhenIdle, likelyArt } from './texture-warmup.ts';
import { freeTexture, paintTexture, Textures } from './textures.ts';

const importAnimations = retryableImport(() => import('./motion/animations.ts'));

/** How long each step is shown while the animations have not arrived: about as long as they would take. */
const STILL_SECONDS = 0.3;

/** Is told when each step's sound is due, in seconds from now. Returns a way to call off those still to come. */
export type SoundScheduler<Event = TableEvent> = (
  cues: readonly (Step<Event> & { readonly delay: number })[],
) => () => void;

/** The table on its canvas. It is told what to show, and decides nothing. */
export class Scene {
  readonly #renderer: Renderer;
  readonly #motion: () => MotionOptions;
  readonly #textures: Textures;
  readonly #sprites: Sprites;
  readonly #backdrop = new Sprite();
  readonly #root: Container;
  readonly #runner = new StepRunner();
  #context: SceneContext;
  #view: TableView = { slip: [], rail: null, round: null };
  #nodes: readonly SceneNode[] = [];
  #playing: object | null = null;
  #animate: typeof animate | undefined;
  #whenIdle: (() => void)[] = [];
  #drawQueued = false;
  #stopWarmup: (() => void) | null = null;

  /** `motion` is asked anew each time that steps are prepared. */
  constructor(renderer: Renderer, context: SceneContext, motion: () => MotionOptions) {
    this.#renderer = renderer;
    this.#motion = motion;
    this.#context = context;
    this.#textures = new Textures(context, (texture) => renderer.texture.initSource(texture.source));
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
    this.#showAtRest(this.#view);
    // When a phone is turned, Chromium loads the fonts again, and what is painted meanwhile is in the system's.
    if (document.fonts.status === 'loading')
      void document.fonts.ready.then(() => this.#changeWhenIdle(() => this.#repaint()));
  }

  show(view: TableView): void {
    const { round, enlarged } = this.#view;
    this.#playing = null;
    if (round && round === view.round && (enlarged ?? null) !== (view.enlarged ?? null))
      void this.play([{ event: { type: 'enlarged' }, view }]);
    else this.#showAtRest(view);
  }

  /** A restyle lands the step in hand, and the rest are prepared again. A later `show` or `play` drops them. */
  async play<Event extends SceneEvent>(
    steps: readonly Step<Event>[],
    scheduleSounds?: SoundScheduler<Event>,
  ): Promise<void> {
    this.#runner.finish();
    this.#playing = steps;
    for (let left = steps; left.length > 0 && this.#playing === steps;)
      left = left.slice(await this.#run(left, scheduleSounds));
  }

  /** Until they have arrived, steps stand still. After a failure, the next call tries again. */
  async loadAnimations(): Promise<void> {
    this.#animate ??= (await importAnimations().catch(() => undefined))?.animate;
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

  /** Works out every layout, texture and tween of the steps first, which leaves their frames only the drawing. */
  #run<Event extends SceneEvent>(
    steps: readonly Step<Event>[],
    scheduleSounds?: SoundScheduler<Event>,
  ): Promise<number> {
    const options = this.#motion();
    const sprites = this.#sprites;
    const cues: Parameters<SoundScheduler<Event>>[0][number][] = [];
    let before = this.#nodes.map((node) => sprites.place(node));
    let elapsed = 0;
    const prepared = steps.map((step): PreparedStep => {
      const { event, view } = step;
      const nodes = compose(this.#context, view);
      const after = nodes.map((node) => sprites.place(node));
      const animation = this.#animate?.({ ...this.#context, sprites, view, before, after }, event);
      const moving = options.reduced ? undefined : animation;
      const seconds = animation?.seconds ?? STILL_SECONDS;
      cues.push({ ...step, delay: (elapsed + (moving?.soundAt ?? 0)) / options.pace });
      elapsed += seconds;
      before = after;
      return {
        seconds,
        begin: () => {
          this.#view = view;
          this.#nodes = nodes;
          sprites.show(moving?.start ?? after);
          this.#draw();
        },
        drawAt:
          moving &&
          ((time) => {
            moving.seek(time);
            this.#draw();
          }),
        onShown: () => step.onShown?.(),
      };
    });
    const cancelSounds = scheduleSounds?.(cues);
    return this.#runner.run(prepared, options, () => {
      cancelSounds?.();
      this.#drawAtRest();
    });
  }

  #warmUpTextures(): void {
    this.#stopWarmup?.();
    this.#stopWarmup = forEachWhenIdle(
      likelyArt(this.#context),
      () => !this.#runner.running,
      (art) => this.#textures.get(art),
    );
  }

  #showAtRest(view: TableView): void {
    this.#runner.finish();
    this.#view = view;
    this.#nodes = compose(this.#context, view);
    this.#drawAtRest();
  }

  #drawAtRest(): void {
    for (const change of this.#whenIdle.splice(0)) change();
    this.#sprites.rest(this.#nodes);
    this.#textures.trim(this.#nodes.length);
    this.#draw();
  }

  /** Once the work in hand is done, so that several changes in one task draw once. */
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
    if (old !== Texture.EMPTY) freeTexture(old);
    if (this.#stopWarmup) this.#warmUpTextures();
  }
}
