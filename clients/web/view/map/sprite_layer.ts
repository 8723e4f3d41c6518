import { Bounds, Container, Matrix, Text } from "pixi.js";
import { overlaps } from "../../data/geometry.ts";
import type { SceneSpriteLayer, SceneText } from "../../data/scene.generated.ts";
import { SpritePool } from "../sprite_pool.ts";
import type { Layer, LayerContext } from "./layer.ts";

/** Tiles and text that are placed freely. */
export function spriteLayer(layer: SceneSpriteLayer, context: LayerContext): Layer {
  const { scene, atlas, animations, parent } = context;
  // Pooled sprites join their parent late, so where order is by position they need their own.
  const pool = new SpritePool(layer.plane === "sorted" ? parent : parent.addChild(new Container()));
  const things = layer.sprites
    .filter(({ tile }) => atlas.tile(tile))
    .map((sprite) => {
      const matrix = new Matrix(...sprite.matrix);
      const [, , width, height] = scene.tiles[sprite.tile]?.rect ?? [0, 0, 0, 0];
      const bounds = new Bounds();
      bounds.addFrame(0, 0, width, height, matrix);
      return { ...sprite, matrix, bounds };
    });

  layer.texts?.forEach((text, index) => {
    const label = parent.addChild(labelOf(text));
    label.alpha = layer.opacity;
    context.sort(label, text.depth, things.length + index);
  });

  return {
    paint: (box) =>
      pool.repaint((take) => {
        things.forEach((thing, index) => {
          if (!overlaps(box, thing.bounds)) return;
          const sprite = take();
          sprite.alpha = layer.opacity * (thing.opacity ?? 1);
          sprite.tint = layer.tint ?? 0xffffff;
          sprite.setFromMatrix(thing.matrix);
          context.sort(sprite, thing.depth, index);
          animations.show(thing.tile, (frame) => {
            sprite.texture = atlas.tile(frame) ?? sprite.texture;
          });
        });
      }),
  };
}

const shares = { left: 0, justify: 0, top: 0, center: 0.5, right: 1, bottom: 1 };

function labelOf(text: SceneText): Text {
  const [width, height] = text.size;
  const label = new Text({
    text: text.text,
    resolution: 2,
    anchor: { x: shares[text.align], y: shares[text.vertical_align] },
    style: {
      fontFamily: [text.font, "sans-serif"],
      fontSize: text.font_size,
      fontWeight: text.bold ? "bold" : "normal",
      fontStyle: text.italic ? "italic" : "normal",
      fill: text.color,
      align: text.align,
      wordWrap: text.wrap,
      wordWrapWidth: width,
    },
  });
  const inBox = new Matrix().translate(width * label.anchor.x, height * label.anchor.y);
  label.setFromMatrix(new Matrix(...text.matrix).append(inBox));
  return label;
}
