import { Container, Sprite } from 'pixi.js';
import type { Piece } from './pieces.ts';
import type { Textures } from './textures.ts';

export interface Placed {
  readonly piece: Piece;
  readonly sprite: Sprite;
}

/** A sprite for each piece on the table, found by the piece's key. */
export class Sprites {
  readonly container = new Container({ sortableChildren: true });
  readonly #placed = new Map<string, Placed>();
  readonly #textures: Textures;

  constructor(textures: Textures) {
    this.#textures = textures;
  }

  get placed(): ReadonlyMap<string, Placed> {
    return this.#placed;
  }

  /** Leaves exactly these pieces on the table, at rest. */
  set(pieces: readonly Piece[]): void {
    const wanted = new Set(pieces.map(({ key }) => key));
    for (const [key, { sprite }] of this.#placed) {
      if (wanted.has(key)) continue;
      sprite.destroy();
      this.#placed.delete(key);
    }
    for (const piece of pieces) this.put(piece);
  }

  put(piece: Piece): Sprite {
    const textures = this.#textures;
    const sprite =
      this.#placed.get(piece.key)?.sprite ?? this.container.addChild(new Sprite({ anchor: 0.5 }));
    sprite.texture = textures.get(piece.art);
    sprite.position.set(textures.snap(piece.x), textures.snap(piece.y));
    sprite.scale.set(1);
    sprite.rotation = piece.rotation;
    sprite.alpha = 1;
    sprite.zIndex = piece.layer;
    this.#placed.set(piece.key, { piece, sprite });
    return sprite;
  }

  /** Hands a sprite on to the piece that it is about to become. */
  rename(from: string, to: string): void {
    const placed = this.#placed.get(from);
    if (!placed) return;
    this.#placed.delete(from);
    this.#placed.set(to, { ...placed, piece: { ...placed.piece, key: to } });
  }
}
