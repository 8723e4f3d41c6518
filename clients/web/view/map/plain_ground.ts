import { BufferImageSource, Matrix, Mesh, MeshGeometry, Shader } from "pixi.js";
import type { Box } from "../../data/geometry.ts";
import type { Projection } from "../../data/projection.ts";
import type { Terrain } from "../../data/terrain.ts";
import type { SelfPainting } from "../paint/display_list.ts";
import { plainTexels } from "./plain_colours.ts";
import { paintPlain } from "./plain_painting.ts";

const vertex = `#version 300 es
in vec2 aPosition;
out vec2 vTile;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;

void main() {
  vTile = aPosition;
  vec3 position = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0);
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

const fragment = `#version 300 es
precision highp float;
in vec2 vTile;
out vec4 colour;
uniform sampler2D uTiles;

vec4 tileAt(ivec2 tile) {
  return texelFetch(uTiles, clamp(tile, ivec2(0), textureSize(uTiles, 0) - 1), 0);
}

void main() {
  ivec2 tile = ivec2(vTile);
  vec2 within = fract(vTile);
  vec2 pixel = fwidth(vTile);
  vec4 here = tileAt(tile);
  vec3 rgb = here.rgb;
  if (here.a < 0.5) {
    // A wall shows its face to the floor in front of it.
    float face = tileAt(tile + ivec2(0, 1)).a * smoothstep(0.6, 0.6 + pixel.y, within.y);
    rgb = mix(rgb, rgb * 1.5 + 0.06, face);
  } else {
    float shadow = (1.0 - tileAt(tile - ivec2(0, 1)).a) * (1.0 - smoothstep(0.0, 0.35, within.y));
    vec2 edge = min(within, 1.0 - within) / pixel;
    float line = 1.0 - smoothstep(0.0, 1.0, min(edge.x, edge.y));
    float detail = 1.0 - smoothstep(0.06, 0.16, pixel.x);
    rgb *= 1.0 - 0.16 * shadow - detail * (0.07 * line + 0.018 * float((tile.x + tile.y) & 1));
  }
  colour = vec4(rgb, 1.0);
}`;

/** A map without art, as one quad and one texel a tile: its size doesn't touch the frame time. */
export class PlainGround extends Mesh<MeshGeometry, Shader> implements SelfPainting {
  readonly #terrain: Terrain;
  readonly #tiles: BufferImageSource;

  constructor(projection: Projection, terrain: Terrain) {
    const { width, height } = terrain;
    // The shader knows a wall by its alpha.
    const resource = new Uint8Array(plainTexels(terrain, 0));
    const tiles = new BufferImageSource({
      resource,
      width,
      height,
      format: "rgba8unorm",
      alphaMode: "premultiplied-alpha",
    });
    const positions = new Float32Array([0, 0, width, 0, width, height, 0, height]);
    super({
      geometry: new MeshGeometry({ positions }),
      shader: Shader.from({ gl: { vertex, fragment }, resources: { uTiles: tiles } }),
    });
    this.#terrain = terrain;
    this.#tiles = tiles;
    this.setFromMatrix(new Matrix(...projection.matrix).append(new Matrix().translate(-0.5, -0.5)));
  }

  paintOn(pen: CanvasRenderingContext2D, part: Box, scale: number): void {
    paintPlain(pen, this.#terrain, part, scale);
  }

  override destroy(): void {
    const { geometry, shader } = this;
    super.destroy();
    shader?.destroy();
    geometry.destroy();
    this.#tiles.destroy();
  }
}
