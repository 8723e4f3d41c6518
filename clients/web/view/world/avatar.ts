import { Container, Sprite } from "pixi.js";
import type { PlayerState } from "../../data/crowd.ts";
import type { Point } from "../../data/geometry.ts";
import { avatars, layersOf, outfitOf } from "../../data/looks.ts";
import type { Pose } from "../../data/motion.ts";
import type { RoomMap } from "../../data/room_map.ts";
import { aboveMap } from "../map/map_view.ts";
import type { Textures } from "./textures.ts";

const { frame, anchor, directions, poses, tilesPerCycle } = avatars;
const danceTurnMs = 160;
const hopMs = 400;
const hopPx = 9;

/** One person on screen: a stack of tinted sprites. */
export class Avatar extends Container {
  /** Such as "walk ne". */
  state = "";
  readonly #textures: Textures;
  readonly #roomMap: RoomMap;
  #layers: { file: string; sprite: Sprite }[] = [];
  #look?: string;
  #frame = -1;
  #last?: Point;
  #tilesWalked = 0;

  constructor(textures: Textures, roomMap: RoomMap) {
    super();
    this.#textures = textures;
    this.#roomMap = roomMap;
    this.scale.set(roomMap.artScale);
  }

  /** `gestureMs` is how long a gesture has been going on, if it is to be acted out. */
  show({ player, gesture }: PlayerState, pose: Pose, feet: Point, gestureMs?: number): void {
    if ((player.look ?? "") !== this.#look) this.#dress(player.look ?? "", player.id);
    const last = this.#last ?? pose;
    this.#tilesWalked += Math.hypot(pose.x - last.x, pose.y - last.y);
    this.#last = pose;

    const [right, down] = this.#roomMap.projection.screenDirection(pose.facing);
    const direction = `${["n", "", "s"][down + 1]}${["w", "", "e"][right + 1]}` || "s";
    let row = directions.indexOf(direction);
    let hop = 0;
    if (gestureMs !== undefined && pose.action === "stand") {
      const dances = gesture?.kind === "dance";
      if (dances) row = (row + Math.floor(gestureMs / danceTurnMs)) % directions.length;
      if (dances || gestureMs < 2 * hopMs) hop = Math.abs(Math.sin((Math.PI * gestureMs) / hopMs));
    }
    const columns = poses[pose.action];
    const phase = Math.floor((this.#tilesWalked / tilesPerCycle) * columns.length);
    this.#showFrame(columns[phase % columns.length] ?? 0, row);

    this.state = `${pose.action} ${direction}`;
    this.position.set(feet.x, feet.y - hop * hopPx * this.#roomMap.artScale);
    this.zIndex = feet.y + aboveMap.player;
  }

  #dress(look: string, player: number): void {
    for (const { sprite } of this.#layers) sprite.destroy();
    this.#layers = layersOf(outfitOf(look, player)).map(({ file, colour }) => ({
      file,
      sprite: this.addChild(new Sprite({ tint: colour, x: -anchor.x, y: -anchor.y })),
    }));
    this.#look = look;
    this.#frame = -1;
  }

  #showFrame(column: number, row: number): void {
    const index = column * directions.length + row;
    if (index === this.#frame) return;
    this.#frame = index;
    const corner = { x: column * frame.width, y: row * frame.height };
    for (const { file, sprite } of this.#layers)
      sprite.texture = this.#textures.frame(file, corner);
  }
}
