import { signal } from "@preact/signals";
import type { Art } from "../data/art.ts";
import type { MapFiles } from "../data/download.ts";
import { avatarFrames } from "../data/looks.ts";
import type { RoomMap } from "../data/room_map.ts";
import { atOnce, Chore } from "./chore.ts";
import { type Scenery, sceneryOf } from "./map/scenery.ts";
import type { Painter } from "./paint/painter.ts";
import { FurnitureSheets } from "./world/furniture_sheets.ts";
import { RoomView, type World } from "./world/room_view.ts";
import { Textures } from "./world/textures.ts";

const offScreenCheckMs = 120;
/** The camera takes a longer pause for this much, so that it starts gently after a rest. */
const longestFrameMs = 100;

/** The canvas. It draws a frame only when the picture has changed, so a still room costs nothing. */
export class Stage {
  readonly element: HTMLElement;
  readonly thumbnail = signal<HTMLCanvasElement | undefined>(undefined);
  room?: RoomView;
  framesDrawn = 0;
  /** Called when following has moved the map, perhaps under a mouse that lies still. */
  onPan?: () => void;
  readonly #painter: Painter;
  readonly #avatars: Chore<Textures>;
  readonly #furniture = new FurnitureSheets(() => this.editsChanged());
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #world?: World;
  #prepared?: { files: MapFiles; scenery: Chore<Scenery> };
  #density = 0;
  #requested = false;
  #timer?: ReturnType<typeof setTimeout>;
  #lastFrame = 0;
  /** From this time on, by `performance.now`, the picture on the canvas is out of date. */
  #staleAt = 0;

  constructor(element: HTMLElement, painter: Painter, avatarSheets: Art) {
    this.element = element;
    this.#painter = painter;
    this.#avatars = new Chore(Textures.of(avatarSheets, avatarFrames()));
    element.append(painter.canvas);
    new ResizeObserver(() => this.#draw()).observe(element);
    this.#reducedMotion.addEventListener("change", () => this.invalidate());
    painter.canvas.addEventListener("webglcontextrestored", () => this.invalidate());
  }

  /** Does the slow part of `present` ahead of the first room, in the hope that this is its map. */
  prepare(files: MapFiles): void {
    if (this.room) return;
    this.#prepared = { files, scenery: new Chore(sceneryOf(files, this.#painter)) };
  }

  /** Shows this map from now on, or nothing. */
  present(world: World, roomMap?: RoomMap): void {
    this.room?.destroy();
    this.#world = world;
    this.room = this.thumbnail.value = undefined;
    this.element.classList.toggle("showing", Boolean(roomMap));
    if (!roomMap) return;
    const { map, thumbnail } = this.#takeScenery(roomMap.files);
    const sheets = { avatars: this.#avatars.finish(), furniture: this.#furniture };
    this.room = new RoomView(world, roomMap, map, sheets, this.element);
    this.thumbnail.value = thumbnail;
    this.#fit(world);
    this.room.frameVisitor();
    this.invalidate();
  }

  editsChanged(): void {
    this.room?.editsChanged();
    this.invalidate();
  }

  invalidate(): void {
    this.#staleAt = 0;
    this.#request();
  }

  #takeScenery(files: MapFiles): Scenery {
    const prepared = this.#prepared;
    this.#prepared = undefined;
    if (prepared?.files === files) return prepared.scenery.finish();
    prepared?.scenery.abandon()?.map.destroy();
    return atOnce(sceneryOf(files, this.#painter));
  }

  #request(): void {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      this.#draw();
    });
  }

  /** Returns whether the size or the density of the screen has changed. */
  #fit({ camera }: World): boolean {
    const [width, height] = [this.element.clientWidth || 1, this.element.clientHeight || 1];
    const { screen } = camera;
    const same = screen.width === width && screen.height === height;
    if (same && this.#density === devicePixelRatio) return false;
    camera.screen = { width, height };
    this.#density = devicePixelRatio;
    this.#painter.resize(width, height, devicePixelRatio);
    return true;
  }

  #draw(): void {
    clearTimeout(this.#timer);
    const [world, room] = [this.#world, this.room];
    if (!world || !room) return;
    const time = performance.now();
    const now = world.session.client.now();
    const reducedMotion = this.#reducedMotion.matches;
    const elapsedMs = reducedMotion ? Infinity : Math.min(time - this.#lastFrame, longestFrameMs);
    this.#lastFrame = time;

    const resized = this.#fit(world);
    const panned = room.followVisitor(now, elapsedMs);
    if (panned) this.onPan?.();
    const { moving, movingOffScreen, changesInMs } = room.show(now, reducedMotion);
    if (resized || panned || moving || time >= this.#staleAt) {
      this.#painter.paint(room.map.root, room.map.background);
      this.framesDrawn++;
      this.#staleAt = moving ? 0 : time + changesInMs;
    }

    const waitMs = Math.min(this.#staleAt - time, movingOffScreen ? offScreenCheckMs : Infinity);
    if (moving || panned) this.#request();
    else if (waitMs < Infinity) this.#timer = setTimeout(() => this.#request(), waitMs);
  }
}
