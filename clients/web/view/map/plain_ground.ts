import { BufferImageSource, Matrix, Mesh, MeshGeometry, Shader } from "pixi.js";
import type { Projection } from "../../data/projection.ts";
import type { Terrain } from "../../data/terrain.ts";
import { plainColour } from "./plain_tiles.ts";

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
export class PlainGround extends Mesh<MeshGeometry, Shader> {
  readonly #tiles: BufferImageSource;

  constructor(projection: Projection, terrain: Terrain) {
    const { width, height } = terrain;
    const resource = texelsOf(terrain);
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
    this.#tiles = tiles;
    this.setFromMatrix(new Matrix(...projection.matrix).append(new Matrix().translate(-0.5, -0.5)));
  }

  override destroy(): void {
    const { geometry, shader } = this;
    super.destroy();
    shader?.destroy();
    geometry.destroy();
    this.#tiles.destroy();
  }
}

/** Each tile's colour, with an alpha of 0 for a wall. */
function texelsOf(terrain: Terrain): Uint8Array {
  const texels = new DataView(new ArrayBuffer(terrain.width * terrain.height * 4));
  const known = new Map<number, number>();
  for (let y = 0, at = 0; y < terrain.height; y++) {
    for (let x = 0; x < terrain.width; x++, at += 4) {
      const factor = terrain.factor(x, y);
      if (!known.has(factor)) known.set(factor, (plainColour(factor) << 8) | (factor ? 255 : 0));
      texels.setInt32(at, known.get(factor) ?? 0);
    }
  }
  return new Uint8Array(texels.buffer);
}
