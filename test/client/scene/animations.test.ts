import fc from 'fast-check';
import { Texture } from 'pixi.js';
import { expect, test, vi } from 'vitest';
import { applyEvent, NOTHING_DEALT } from '../../../src/client/game/shown-round.ts';
import { layoutFor } from '../../../src/client/layout/layout.ts';
import { compose } from '../../../src/client/scene/compose.ts';
import { animate } from '../../../src/client/scene/motion/animations.ts';
import { Sprites } from '../../../src/client/scene/sprites.ts';
import { anyGame, playOut, SEEDED } from '../../engine/random-play.ts';
import { settingFor } from '../setting.ts';

// Pixi reads it as it loads, and Node 20 has none.
vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));

const setting = await settingFor(390, 750);

/** Stands in for the painted textures, which need a browser. Each knows the art that it was asked for. */
function unpaintedTextures() {
  const textures = {
    asked: 0,
    get(art) {
      textures.asked++;
      return Object.assign(new Texture({ source: Texture.EMPTY.source }), { art });
    },
    getPicture: () => textures.get({ kind: 'ornament' }),
    scaleOf: () => 1,
    snap: (coordinate) => coordinate,
  };
  return textures;
}

/** Prepares every event of a game and the clearing of its table, as the scene does a reply. */
function prepare(game, [width, height]) {
  const steps = [...playOut(game)];
  const { rules } = steps[0].round;
  const context = {
    ...setting,
    table: { ...setting.table, rules },
    layout: layoutFor(width, height, 0, rules),
  };
  const sprites = new Sprites(unpaintedTextures());
  let [round, before] = [NOTHING_DEALT, []];
  const prepared = [...steps.flatMap(({ events }) => events), { type: 'table-cleared' }].map((event) => {
    round = event.type === 'table-cleared' ? null : applyEvent(round, event);
    const view = { slip: [], rail: null, round };
    const after = compose(context, view).map((node) => sprites.place(node));
    const animation = animate({ ...context, sprites, view, before, after }, event);
    before = after;
    return { event, animation, nodes: after.map(({ node }) => node) };
  });
  const seen = () => sprites.container.children.filter(({ alpha }) => alpha > 0.01);
  return { sprites, prepared, seen };
}

const anyScreen = fc.constantFrom([320, 568], [844, 300], [1280, 720]);
const lostMarks = (sprites) => sprites.filter(({ texture }) => texture.art.tone === 'lost').length;

test('preparing shows nothing, frames ask for no texture, and every card ends in its place', () => {
  fc.assert(
    fc.property(anyGame, anyScreen, (game, screen) => {
      const { sprites, prepared, seen } = prepare(game, screen);
      expect(seen()).toEqual([]);
      const { asked } = sprites.textures;
      for (const { event, animation, nodes } of prepared) {
        sprites.show(animation.start);
        const lost = lostMarks(seen());
        animation.seek(Math.min(0.2, animation.seconds / 2));
        // The card that loses a stake is still on its way.
        if (/card|peek/.test(event.type)) expect(lostMarks(seen())).toBeLessThanOrEqual(lost);
        expect(seen().filter(({ x, y, scale }) => !Number.isFinite(x + y + scale.x))).toEqual([]);
        animation.seek(animation.seconds);
        const describe = ({ card }, { x, y }) => `${card} ${x.toFixed(1)} ${y.toFixed(1)}`;
        const shown = seen().flatMap((sprite) =>
          sprite.texture.art.card ? describe(sprite.texture.art, sprite) : [],
        );
        const resting = nodes.flatMap((node) => (node.art.card ? describe(node.art, node) : []));
        expect(shown.sort(), event.type).toEqual(resting.sort());
      }
      expect(sprites.textures.asked).toBe(asked);
    }),
    { ...SEEDED, numRuns: 25 },
  );
});
