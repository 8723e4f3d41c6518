import { type Container, Sprite } from "pixi.js";

/** Sprites for whatever is on screen now, reused from one painting to the next. */
export class SpritePool {
  readonly #parent: Container;
  readonly #sprites: Sprite[] = [];

  constructor(parent: Container) {
    this.#parent = parent;
  }

  /** Shows the sprites that `paint` takes, in that order, and no others. */
  repaint(paint: (take: () => Sprite) => void): void {
    let used = 0;
    paint(() => {
      const sprite = this.#sprites[used] ?? this.#parent.addChild(new Sprite());
      this.#sprites[used++] = sprite;
      sprite.visible = true;
      return sprite;
    });
    // Hidden sprites still cost time, so the pool shrinks again after a wide view.
    for (const surplus of this.#sprites.splice(2 * used + 16).reverse()) surplus.destroy();
    for (const spare of this.#sprites.slice(used)) spare.visible = false;
  }
}
