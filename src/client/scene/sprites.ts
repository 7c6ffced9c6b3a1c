import { Container, Sprite } from 'pixi.js';
import type { Art, SceneNode } from './nodes.ts';
import type { Textures } from './textures.ts';

export interface PlacedNode {
  readonly node: SceneNode;
  readonly sprite: Sprite;
}

/** A sprite for each node on the table, found by the node's key. */
export class Sprites {
  readonly container = new Container({ sortableChildren: true });
  readonly #placed = new Map<string, PlacedNode>();
  readonly textures: Textures;

  constructor(textures: Textures) {
    this.textures = textures;
  }

  get placed(): ReadonlyMap<string, PlacedNode> {
    return this.#placed;
  }

  /** Leaves exactly these nodes on the table, at rest. */
  set(nodes: readonly SceneNode[]): void {
    const wanted = new Set(nodes.map(({ key }) => key));
    for (const [key, { sprite }] of this.#placed) {
      if (wanted.has(key)) continue;
      sprite.destroy();
      this.#placed.delete(key);
    }
    for (const node of nodes) this.put(node);
  }

  put(node: SceneNode): Sprite {
    const { textures } = this;
    const sprite = this.#placed.get(node.key)?.sprite ?? this.container.addChild(new Sprite({ anchor: 0.5 }));
    this.setArt(sprite, node.art);
    sprite.position.set(textures.snap(node.x), textures.snap(node.y));
    sprite.rotation = node.rotation;
    sprite.alpha = 1;
    sprite.zIndex = node.layer;
    this.#placed.set(node.key, { node, sprite });
    return sprite;
  }

  /** Shows an art at `scale` times its size. */
  setArt(sprite: Sprite, art: Art, scale = 1): void {
    sprite.texture = this.textures.get(art);
    sprite.scale.set(this.textures.scaleOf(art) * scale);
  }

  /** Hands each sprite on to the node that it is about to become. */
  rename(newKey: (key: string) => string): void {
    const all = [...this.#placed.values()];
    this.#placed.clear();
    for (const { node, sprite } of all) {
      const key = newKey(node.key);
      this.#placed.set(key, { node: { ...node, key }, sprite });
    }
  }
}
