import { Container, Sprite, type Texture } from 'pixi.js';
import type { Pose } from '../layout/geometry.ts';
import type { SceneNode } from './nodes.ts';
import type { Textures } from './textures.ts';

/** How a sprite is to look at some moment, worked out in full beforehand. */
export interface Placement extends Pose {
  readonly sprite: Sprite;
  readonly texture: Texture;
  readonly scale: number;
  readonly alpha: number;
  readonly layer: number;
}

export interface PlacedNode extends Placement {
  readonly node: SceneNode;
}

/**
 * Pixi rebuilds its batches in any frame in which a sprite comes, goes, or changes its texture or layer. So a node
 * has a sprite for each texture and layer that a reply gives it, and those that are not wanted shrink to nothing.
 * Placing a node changes nothing on the table until the placement is shown.
 */
export class Sprites {
  readonly container = new Container({ sortableChildren: true });
  readonly textures: Textures;
  readonly #byId = new Map<string, Sprite>();
  #shown: readonly Placement[] = [];

  constructor(textures: Textures) {
    this.textures = textures;
  }

  spriteFor(key: string, texture: Texture, layer: number): Sprite {
    const id = `${key} ${texture.uid} ${layer}`;
    const sprite =
      this.#byId.get(id) ??
      this.container.addChild(new Sprite({ texture, anchor: 0.5, zIndex: layer, alpha: 0, scale: 0 }));
    this.#byId.set(id, sprite);
    return sprite;
  }

  place(node: SceneNode): PlacedNode {
    const { textures } = this;
    const texture = textures.get(node.art);
    return {
      node,
      sprite: this.spriteFor(node.key, texture, node.layer),
      texture,
      x: textures.snap(node.x),
      y: textures.snap(node.y),
      rotation: node.rotation,
      scale: textures.scaleOf(node.art),
      alpha: 1,
      layer: node.layer,
    };
  }

  /** Shows these in place of the last. Only the sprites that differ are redrawn. */
  show(placements: readonly Placement[]): void {
    const wanted = new Set<Sprite>();
    for (const { sprite, texture, x, y, rotation, scale, alpha, layer } of placements) {
      sprite.texture = texture;
      sprite.position.set(x, y);
      sprite.rotation = rotation;
      sprite.scale.set(scale);
      sprite.alpha = alpha;
      sprite.zIndex = layer;
      wanted.add(sprite);
    }
    for (const { sprite } of this.#shown) {
      if (wanted.has(sprite)) continue;
      sprite.alpha = 0;
      sprite.scale.set(0);
    }
    this.#shown = placements;
  }

  /** Leaves exactly these nodes on the table, and frees every other sprite. */
  rest(nodes: readonly SceneNode[]): void {
    this.show(nodes.map((node) => this.place(node)));
    for (const [id, sprite] of this.#byId) {
      if (sprite.alpha > 0) continue;
      sprite.destroy();
      this.#byId.delete(id);
    }
  }
}
