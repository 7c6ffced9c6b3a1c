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

/** A sprite for each key. Placing a node changes nothing on the table until the placement is shown. */
export class Sprites {
  readonly container = new Container({ sortableChildren: true });
  readonly textures: Textures;
  readonly #byKey = new Map<string, Sprite>();

  constructor(textures: Textures) {
    this.textures = textures;
  }

  spriteFor(key: string): Sprite {
    const sprite =
      this.#byKey.get(key) ??
      this.container.addChild(new Sprite({ anchor: 0.5, visible: false, label: key }));
    this.#byKey.set(key, sprite);
    return sprite;
  }

  place(node: SceneNode): PlacedNode {
    const { textures } = this;
    return {
      node,
      sprite: this.spriteFor(node.key),
      texture: textures.get(node.art),
      x: textures.snap(node.x),
      y: textures.snap(node.y),
      rotation: node.rotation,
      scale: textures.scaleOf(node.art),
      alpha: 1,
      layer: node.layer,
    };
  }

  /** Shows these, and hides every other sprite. */
  show(placements: readonly Placement[]): void {
    const shown = new Set<Sprite>();
    for (const { sprite, texture, x, y, rotation, scale, alpha, layer } of placements) {
      sprite.texture = texture;
      sprite.position.set(x, y);
      sprite.rotation = rotation;
      sprite.scale.set(scale);
      sprite.alpha = alpha;
      sprite.zIndex = layer;
      shown.add(sprite);
    }
    for (const sprite of this.#byKey.values()) sprite.visible = shown.has(sprite);
  }

  /** Leaves exactly these nodes on the table, and frees every other sprite. */
  rest(nodes: readonly SceneNode[]): void {
    this.show(nodes.map((node) => this.place(node)));
    for (const [key, sprite] of this.#byKey) {
      if (sprite.visible) continue;
      sprite.destroy();
      this.#byKey.delete(key);
    }
  }
}
